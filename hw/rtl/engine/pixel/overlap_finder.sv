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
  band_address_t first_q[BlendClocks+1], last_q[BlendClocks+1];

  always_ff @(posedge clk_i) begin
    if (valid_q) begin
      for (int n = 0; n < BlendClocks; n++) begin
        overlaps_o[n] <= first_q[0] <= last_q[n+1] && first_q[n+1] <= last_q[0];
      end
    end
    valid_q <= valid_i;
    if (valid_i) begin
      for (int n = BlendClocks; n > 0; n--) begin
        first_q[n] <= first_q[n-1];
        last_q[n]  <= last_q[n-1];
      end
      first_q[0] <= address_i;
      last_q[0]  <= address_i + band_address_t'(last_i);
    end
  end
endmodule
