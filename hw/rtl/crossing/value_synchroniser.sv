// Keeps copying a value, whole, to another clock. A copy takes about four clocks of each side, and
// values in between are skipped. The two resets must overlap by three clocks of each side.
module value_synchroniser #(
  parameter type value_t = logic
) (
  input  logic   from_clk_i, from_rst_ni,
  input  value_t value_i,
  input  logic   to_clk_i, to_rst_ni,
  output value_t value_o  // zero after reset
);
  value_t held_q;
  logic   offered_q, offered, taken_q, taken;

  bit_synchroniser offer (.clk_i(to_clk_i), .bits_i(offered_q), .bits_o(offered));
  bit_synchroniser receipt (.clk_i(from_clk_i), .bits_i(taken_q), .bits_o(taken));

  always_ff @(posedge from_clk_i) begin
    if (taken == offered_q) begin
      held_q    <= value_i;
      offered_q <= !offered_q;
    end
    if (!from_rst_ni) offered_q <= 1'b0;
  end

  always_ff @(posedge to_clk_i) begin
    if (offered != taken_q) value_o <= held_q;
    taken_q <= offered;
    if (!to_rst_ni) {value_o, taken_q} <= '0;
  end
endmodule
