// The half of the display that runs on the pixel clock: repeats and borders the frame up to a
// standard timing, and encodes it for DVI.
module output_stage import display_pkg::*; (
  input  logic            clk_i, rst_ni,
  input  mode_t           mode_i,
  output beam_t           beam_o,

  input  logic            pixels_valid_i,
  output logic            pixels_ready_o,
  input  rgb_beat_t       pixels_i,

  output logic            timing_o,
  output sync_t           sync_o,
  output logic [23:0]     rgb_o,
  output logic [2:0][9:0] tmds_o  // blue is channel 0; 3 clocks after sync_o and rgb_o
);
  sync_t      early_sync;
  logic [2:0] repeats;
  logic [9:0] line;
  logic       scanning, starved, picture;

  assign beam_o = '{scanning: scanning, starved: starved, line: line};

  video_timing video_timing (
    .clk_i, .rst_ni, .mode_i, .timing_o, .repeats_o(repeats), .line_o(line),
    .scanning_o(scanning), .sync_o(early_sync), .picture_o(picture)
  );

  pixel_repeater repeater (
    .clk_i, .scanning_i(scanning), .picture_i(picture), .repeats_i(repeats), .pixels_valid_i,
    .pixels_ready_o, .pixels_i, .rgb_o, .starved_o(starved)
  );

  delay #(.value_t(sync_t), .Clocks(2)) sync_delay (.clk_i, .value_i(early_sync), .value_o(sync_o));

  for (genvar c = 0; c < 3; c++) begin : g_channel
    tmds_encoder encoder (
      .clk_i, .visible_i(sync_o.visible), .data_i(rgb_o[8*c+:8]),
      .control_i(c == 0 ? {sync_o.vsync, sync_o.hsync} : 2'b00), .symbol_o(tmds_o[c])
    );
  end
endmodule
