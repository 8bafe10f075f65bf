// One channel of DVI 1.0's 8-to-10-bit code. Bit 0 of a symbol is sent first.
// Latency: 3 clocks. Blanking resets it.
module tmds_encoder (
  input  logic       clk_i,
  input  logic       visible_i,
  input  logic [7:0] data_i,
  input  logic [1:0] control_i,
  output logic [9:0] symbol_o
);
  localparam logic [9:0] ControlSymbols[4] = '{
    10'b1101010100, 10'b0010101011, 10'b0101010100, 10'b1010101011
  };

  // Ones less zeros, halved.
  typedef logic signed [4:0] disparity_t;

  logic [8:0] word1_q, word2_q;
  logic [1:0] control1_q, control2_q;
  logic       visible1_q, visible2_q, invert;
  disparity_t excess2_q, running_q;

  // Chains the bits by XOR or XNOR, whichever makes fewer transitions. Bit 8 is set for XOR.
  function automatic logic [8:0] minimise_transitions(logic [7:0] data);
    logic [8:0] word;
    word[8] = $countones(data[7:1]) < 4;
    word[0] = data[0];
    for (int i = 1; i < 8; i++) word[i] = word[i-1] ^ data[i] ^ !word[8];
    return word;
  endfunction

  assign invert = running_q == 0 || excess2_q == 0 ? !word2_q[8] : running_q[4] == excess2_q[4];

  always_ff @(posedge clk_i) begin
    word1_q    <= minimise_transitions(data_i);
    control1_q <= control_i;
    visible1_q <= visible_i;

    word2_q    <= word1_q;
    excess2_q  <= disparity_t'($countones(word1_q[7:0]) - 4);
    control2_q <= control1_q;
    visible2_q <= visible1_q;

    if (!visible2_q) begin
      symbol_o  <= ControlSymbols[control2_q];
      running_q <= '0;
    end else if (invert) begin
      symbol_o  <= {1'b1, word2_q[8], ~word2_q[7:0]};
      running_q <= running_q - excess2_q + disparity_t'({1'b0, word2_q[8]});
    end else begin
      symbol_o  <= {1'b0, word2_q};
      running_q <= running_q + excess2_q - disparity_t'({1'b0, !word2_q[8]});
    end
  end
endmodule
