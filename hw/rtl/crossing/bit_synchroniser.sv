// Brings bits from another clock through two registers. Each bit arrives on its own, so at most
// one may change at a time. Every signal that crosses clocks passes here, or is held still while
// one that does announces it.
module bit_synchroniser #(
  parameter int unsigned Width = 1
) (
  input  logic             clk_i,
  input  logic [Width-1:0] bits_i,  // straight from a register
  output logic [Width-1:0] bits_o
);
  (* ASYNC_REG = "TRUE" *) logic [Width-1:0] caught_q, settled_q;

  assign bits_o = settled_q;

  always_ff @(posedge clk_i) begin
    caught_q  <= bits_i;
    settled_q <= caught_q;
  end
endmodule
