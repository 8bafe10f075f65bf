// Carries a value alongside a pipeline that never stalls.
module delay #(
  parameter type value_t = logic,
  parameter int unsigned Clocks = 1
) (
  input  logic   clk_i,
  input  value_t value_i,
  output value_t value_o
);
  value_t stage_q[Clocks];

  assign value_o = stage_q[Clocks-1];

  always_ff @(posedge clk_i) begin
    for (int i = Clocks - 1; i > 0; i--) stage_q[i] <= stage_q[i-1];
    stage_q[0] <= value_i;
  end
endmodule
