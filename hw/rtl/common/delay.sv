// Carries a value alongside a pipeline that never stalls.
module delay #(
  parameter type value_t = logic,
  parameter int unsigned Clocks = 1
) (
  input  logic   clk_i,
  input  value_t value_i,
  output value_t value_o
);
  for (genvar n = 0; n < Clocks; n++) begin : g_stage
    value_t value_q;

    if (n == 0) begin : g_first
      always_ff @(posedge clk_i) value_q <= value_i;
    end else begin : g_later
      always_ff @(posedge clk_i) value_q <= g_stage[n-1].value_q;
    end
  end

  assign value_o = g_stage[Clocks-1].value_q;
endmodule
