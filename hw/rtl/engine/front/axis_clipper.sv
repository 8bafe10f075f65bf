// Clips one axis of a sprite to the window.
// Latency: 4 clocks. Takes a sprite every clock; valid_i[n] says that stage n has one.
module axis_clipper import engine_pkg::*; (
  input  logic               clk_i,
  input  interval_t          window_i,
  input  logic signed [15:0] offset_i,

  input  logic [3:0]         valid_i,
  input  logic signed [15:0] position_i,
  input  logic [11:0]        size_i,

  output logic               visible_o,
  output position_t          position_o,
  output logic [11:0]        skipped_o,
  output position_t          last_o
);
  // From the second stage on, distances are from the sprite's own edge.
  relative_t edge_q, window_first_q, window_last_q, first_q, last_q;
  logic [11:0] size_q;
  relative_t own_last_q;
  position_t edge_position_q, position_q;

  always_ff @(posedge clk_i) begin
    if (valid_i[3]) begin
      visible_o  <= first_q <= last_q;
      position_o <= position_q;
      skipped_o  <= first_q[11:0];
      last_o     <= position_t'(last_q - first_q);
    end
    if (valid_i[2]) begin
      first_q    <= window_first_q < 0 ? '0 : window_first_q;
      position_q <= window_first_q < 0 ? edge_position_q : window_i.first;
      last_q     <= window_last_q < own_last_q ? window_last_q : own_last_q;
    end
    if (valid_i[1]) begin
      window_first_q  <= relative_t'(window_i.first) - edge_q;
      window_last_q   <= relative_t'(window_i.last) - edge_q;
      own_last_q      <= relative_t'(size_q) - 1'b1;
      edge_position_q <= position_t'(edge_q);
    end
    if (valid_i[0]) begin
      edge_q <= relative_t'(position_i) + relative_t'(offset_i);
      size_q <= size_i;
    end
  end
endmodule
