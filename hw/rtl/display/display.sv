// The display: scan-out on the bus clock, the output stage on the pixel clock, and the card's only
// four clock crossings. rst_ni must be low for 16 clocks of the slower of the two.
module display import card_pkg::*, display_pkg::*; (
  input  logic            clk_i, rst_ni,
  output logic            irq_o,

  input  logic            reg_awvalid_i, reg_wvalid_i, reg_bready_i, reg_arvalid_i, reg_rready_i,
  output logic            reg_awready_o, reg_wready_o, reg_bvalid_o, reg_arready_o, reg_rvalid_o,
  input  register_t       reg_awaddr_i, reg_araddr_i,
  input  logic [31:0]     reg_wdata_i,
  output logic [31:0]     reg_rdata_o,

  output logic            mem_arvalid_o,
  input  logic            mem_arready_i,
  output logic [31:0]     mem_araddr_o,
  output logic [7:0]      mem_arlen_o,
  input  logic            mem_rvalid_i,
  output logic            mem_rready_o,
  input  beat_t           mem_rdata_i,

  input  logic            pixel_clk_i,
  output logic            timing_o,
  output sync_t           sync_o,
  output logic [23:0]     rgb_o,
  output logic [2:0][9:0] tmds_o
);
  mode_t     mode, pixel_mode;
  beam_t     beam, pixel_beam;
  rgb_beat_t sent, received;
  logic      pixel_rst_n, sent_valid, sent_ready, received_valid, received_ready, unused_busy;
  logic      rst_nq, scanning_q, starved_q, vblank_q, frame_start_q, underrun_q;

  /* verilator lint_off UNUSEDSIGNAL */
  beat_t pixels;  // less its alpha
  /* verilator lint_on UNUSEDSIGNAL */

  always_comb for (int i = 0; i < 8; i++) sent[i] = pixels[32*i+:24];

  always_ff @(posedge clk_i) begin
    rst_nq        <= rst_ni;
    scanning_q    <= beam.scanning;
    starved_q     <= beam.starved;
    vblank_q      <= scanning_q && !beam.scanning;
    frame_start_q <= !scanning_q && beam.scanning;
    underrun_q    <= !starved_q && beam.starved;
  end

  scan_out scan_out (
    .*, .busy_o(unused_busy), .vblank_i(vblank_q), .frame_start_i(frame_start_q),
    .underrun_i(underrun_q), .beam_i(beam.line), .mode_o(mode), .pixels_valid_o(sent_valid),
    .pixels_ready_i(sent_ready), .pixels_o(pixels)
  );

  bit_synchroniser reset_crossing (.clk_i(pixel_clk_i), .bits_i(rst_nq), .bits_o(pixel_rst_n));

  value_synchroniser #(.value_t(mode_t)) mode_crossing (
    .from_clk_i(clk_i), .from_rst_ni(rst_ni), .value_i(mode),
    .to_clk_i(pixel_clk_i), .to_rst_ni(pixel_rst_n), .value_o(pixel_mode)
  );

  value_synchroniser #(.value_t(beam_t)) beam_crossing (
    .from_clk_i(pixel_clk_i), .from_rst_ni(pixel_rst_n), .value_i(pixel_beam),
    .to_clk_i(clk_i), .to_rst_ni(rst_ni), .value_o(beam)
  );

  crossing_fifo #(.entry_t(rgb_beat_t)) pixel_crossing (
    .from_clk_i(clk_i), .from_rst_ni(rst_ni), .valid_i(sent_valid), .ready_o(sent_ready),
    .entry_i(sent), .to_clk_i(pixel_clk_i), .to_rst_ni(pixel_rst_n), .valid_o(received_valid),
    .ready_i(received_ready), .entry_o(received)
  );

  output_stage output_stage (
    .clk_i(pixel_clk_i), .rst_ni(pixel_rst_n), .mode_i(pixel_mode), .beam_o(pixel_beam),
    .pixels_valid_i(received_valid), .pixels_ready_o(received_ready), .pixels_i(received),
    .timing_o, .sync_o, .rgb_o, .tmds_o
  );
endmodule
