// AXI's rule for the sender on a channel: once valid, it keeps its payload until that is taken.
module handshake_rule #(
  parameter int unsigned Width = 1,
  parameter bit Assumed = 1'b0
) (
  input logic             clk_i, rst_ni,
  input logic             valid_i, ready_i,
  input logic [Width-1:0] payload_i
);
  logic             waiting_q, kept;
  logic [Width-1:0] payload_q;

  assign kept = !rst_ni || !waiting_q || valid_i && payload_i == payload_q;

  always_ff @(posedge clk_i) begin
    waiting_q <= rst_ni && valid_i && !ready_i;
    payload_q <= payload_i;
  end

  if (Assumed) always_comb assume (kept);
  else always_comb assert (kept);
endmodule
