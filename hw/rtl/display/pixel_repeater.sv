// Shows each pixel and each row of the frame repeats_i times, and black elsewhere.
// Latency: 2 clocks. If the pixels run out, the rest of the frame is black.
module pixel_repeater import display_pkg::*; (
  input  logic        clk_i,
  input  logic        scanning_i,  // while low, it throws pixels away and prepares for a frame
  input  logic        picture_i,
  input  logic [2:0]  repeats_i,

  input  logic        pixels_valid_i,
  output logic        pixels_ready_o,
  input  rgb_beat_t   pixels_i,

  output logic [23:0] rgb_o,
  output logic        starved_o
);
  // A row that is repeated is at most half as wide as the widest raster.
  localparam int unsigned RowBits = $clog2(card_pkg::MAX_MODE_WIDTH / 2);

  (* no_rw_check *) logic [23:0] row[2**RowBits];
  logic [23:0]        fresh_q, stored_q;
  logic [RowBits-1:0] column_q, fresh_column_q;
  logic [2:0]         shown_q, rows_shown_q;
  logic               picture_q, new_row, pixel_ends;

  assign new_row        = rows_shown_q == 1;
  assign pixel_ends     = shown_q == repeats_i;
  assign pixels_ready_o = !scanning_i || picture_i && new_row && pixel_ends && &column_q[2:0];

  always_ff @(posedge clk_i) begin
    picture_q <= picture_i;
    if (picture_i) begin
      fresh_q        <= pixels_i[column_q[2:0]];
      fresh_column_q <= column_q;
      stored_q       <= row[column_q];
      shown_q        <= pixel_ends ? 3'd1 : shown_q + 1;
      if (pixel_ends) column_q <= column_q + 1;
      if (new_row && !pixels_valid_i) starved_o <= 1'b1;
    end else begin
      column_q <= '0;
      shown_q  <= 3'd1;
      if (picture_q) rows_shown_q <= rows_shown_q == repeats_i ? 3'd1 : rows_shown_q + 1;
    end

    if (picture_q && new_row) row[fresh_column_q] <= fresh_q;
    rgb_o <= !picture_q || starved_o ? '0 : new_row ? fresh_q : stored_q;

    if (!scanning_i) begin
      rows_shown_q <= 3'd1;
      starved_o    <= 1'b0;
    end
  end
endmodule
