// Compares each span with those just before it, long before the blender has to know.
// Latency: 2 clocks. Takes a span every clock and never stalls.
module overlap_finder import engine_pkg::*; (
  input  logic                   clk_i,
  input  logic                   valid_i,
  input  band_address_t          address_i,
  input  logic [3:0]             last_i,
  output logic [BlendClocks-1:0] overlaps_o  // bit n: with the span n + 1 places earlier
);
  logic valid_q;
  logic [BlendClocks:0][1:0][15:0] spans_q;  // first and last pixel; the newest span is 0

  always_ff @(posedge clk_i) begin
    if (valid_q) begin
      for (int n = 0; n < BlendClocks; n++) begin
        overlaps_o[n] <= spans_q[0][0] <= spans_q[n+1][1] && spans_q[n+1][0] <= spans_q[0][1];
      end
    end
    valid_q <= valid_i;
    if (valid_i) begin
      spans_q <= {spans_q[BlendClocks-1:0], 1'b0, address_i + 15'(last_i), 1'b0, address_i};
    end
  end
endmodule
