// Holds reset for four clocks. Every other register of a proof starts at any value, so what is
// proved from here also holds after a later reset.
module power_on (
  input  logic clk_i,
  output logic rst_no
);
  logic [3:0] released_q = '0;

  assign rst_no = released_q[3];

  always_ff @(posedge clk_i) released_q <= {released_q[2:0], 1'b1};
  always_comb assert ((released_q & (released_q + 1'b1)) == '0);
endmodule
