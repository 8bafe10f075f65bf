// Stands in for the cores around a block, so that it can be routed with two pins. Every input
// comes from its own register and every output ends in one, and none can be optimised away.
module pin_saver #(
  parameter int unsigned Inputs = 2,
  parameter int unsigned Outputs = 2
) (
  input  logic               clk_i,
  input  logic               pin_i,
  output logic               pin_o,
  output logic [Inputs-1:0]  inputs_o,
  input  logic [Outputs-1:0] outputs_i
);
  logic [Outputs-1:0] signature_q;

  assign pin_o = signature_q[Outputs-1];

  // The feedback stops a register of the block from being merged with the next one here.
  always_ff @(posedge clk_i) begin
    inputs_o    <= {inputs_o[Inputs-2:0], pin_i} ^ inputs_o;
    signature_q <= (signature_q << 1) ^ outputs_i;
  end
endmodule
