// Counts through each patch, row by row, one span a clock with no gap between patches.
// Latency: 2 clocks from pop_o. Emits a span only in the clock after room_i was high.
module span_walker import engine_pkg::*; #(
  parameter int unsigned Lanes = 16
) (
  input  logic        clk_i,
  input  logic        flush_i,
  input  logic [11:0] band_pitch_i,

  input  logic        valid_i,
  input  patch_t      patch_i,
  output logic        pop_o,

  input  logic        room_i,
  output span_t       span_o
);
  localparam int unsigned Narrow = argb_lanes(Lanes);

  logic active_q, row_ends_q, last_row_q, one_span_rows_q, step;
  stroke_t stroke_q;
  texture_t texture_q;
  colour_t tint_q;
  logic [12:0] last_span_q, spans_left_q;
  position_t rows_left_q;
  logic [31:0] row_texel_q;
  logic signed [16:0] row_step_q;
  logic signed [6:0] texel_step_q;
  logic [3:0] full_span_q;

  // Progress along the row, kept apart from the row's start so that each is one plain adder.
  logic signed [14:0] texels_done_q;
  band_address_t pixels_done_q;

  assign step  = active_q && room_i;
  assign pop_o = valid_i && (!active_q || (room_i && row_ends_q && last_row_q));

  always_ff @(posedge clk_i) begin
    if (step) begin
      span_o.stroke <= '{
        unused: stroke_q.unused,
        other_image: stroke_q.other_image,
        blend: stroke_q.blend,
        last: row_ends_q ? stroke_q.last : full_span_q,
        address: stroke_q.address + pixels_done_q,
        op: stroke_q.op
      };
      span_o.texture <= texture_q;
      span_o.tint    <= tint_q;
      span_o.texel   <= row_texel_q + 32'(texels_done_q);
    end else begin
      span_o.stroke.op <= '0;
    end

    if (pop_o) begin
      automatic logic argb = patch_i.stroke.op.argb;
      automatic logic signed [6:0] span_bytes = argb ? 7'(4 * Narrow) : 7'(Lanes);
      active_q        <= 1'b1;
      stroke_q        <= patch_i.stroke;
      texture_q       <= patch_i.texture;
      tint_q          <= patch_i.tint;
      last_span_q     <= patch_i.last_span;
      spans_left_q    <= patch_i.last_span;
      row_ends_q      <= patch_i.last_span == '0;
      one_span_rows_q <= patch_i.last_span == '0;
      rows_left_q     <= patch_i.last_row;
      last_row_q      <= patch_i.last_row == '0;
      row_texel_q     <= patch_i.texel;
      row_step_q      <= patch_i.row_step;
      texel_step_q    <= patch_i.texture.flip ? -span_bytes : span_bytes;
      full_span_q     <= argb || patch_i.stroke.op.store ? 4'(Narrow - 1) : 4'(Lanes - 1);
      texels_done_q   <= '0;
      pixels_done_q   <= '0;
    end else if (step) begin
      if (row_ends_q) begin
        active_q         <= !last_row_q;
        last_row_q       <= rows_left_q == 1;
        rows_left_q      <= rows_left_q - 1'b1;
        row_ends_q       <= one_span_rows_q;
        spans_left_q     <= last_span_q;
        row_texel_q      <= row_texel_q + 32'(row_step_q);
        stroke_q.address <= stroke_q.address + band_address_t'(band_pitch_i);
        texels_done_q    <= '0;
        pixels_done_q    <= '0;
      end else begin
        row_ends_q    <= spans_left_q == 1;
        spans_left_q  <= spans_left_q - 1'b1;
        texels_done_q <= texels_done_q + 15'(texel_step_q);
        pixels_done_q <= pixels_done_q + band_address_t'(full_span_q) + 1'b1;
      end
    end
    if (flush_i) active_q <= 1'b0;
  end
endmodule
