// Moves a span's texels from their places in a cache line to the lanes that draw them.
// Latency: 2 clocks from texels_i, which arrives one clock after the other inputs.
module lane_aligner import engine_pkg::*; #(
  parameter int unsigned Count = 16,  // texels in a full span
  parameter int unsigned Bits = 8
) (
  input  logic                        clk_i,

  input  logic                        valid_i,
  input  logic [$clog2(256/Bits)-1:0] lowest_i,  // the span's first texel in the line
  input  logic [$clog2(Count)-1:0]    lane_i,    // where its leftmost pixel goes
  input  logic [$clog2(Count)-1:0]    last_i,
  input  logic                        flip_i,
  input  line_t                       texels_i,

  output logic [Count-1:0][Bits-1:0]  texels_o
);
  localparam int unsigned GroupBits = Count * Bits;
  localparam int unsigned Groups = 256 / GroupBits;
  typedef logic [$clog2(Count)-1:0] lane_t;

  typedef logic [Count-1:0][Bits-1:0] group_t;

  function automatic group_t [Count-1:0] masks();
    for (int n = 0; n < Count; n++) masks[n] = ~({GroupBits{1'b1}} << n * Bits);
  endfunction

  localparam group_t [Count-1:0] FirstTexels = masks();

  logic [1:0] valid_q;
  logic flip_q;
  lane_t turn_q, second_turn_q;
  int unsigned group_q, next_group_q;
  group_t wrapped_q, gathered_q;

  always_ff @(posedge clk_i) begin
    if (valid_q[1]) begin
      automatic logic [2*GroupBits-1:0] twice = {2{gathered_q}};
      texels_o <= twice[32'(second_turn_q)*Bits+:GroupBits];
    end

    // Texel n of the line goes to place n modulo Count, which leaves only a rotation to do.
    if (valid_q[0]) begin
      automatic group_t [Groups-1:0] groups = texels_i;
      automatic group_t gathered = groups[next_group_q] & wrapped_q | groups[group_q] & ~wrapped_q;
      if (flip_q) for (int n = 0; n < Count; n++) gathered_q[n] <= gathered[Count-1-n];
      else gathered_q <= gathered;
      second_turn_q <= turn_q;
    end

    valid_q <= {valid_q[0], valid_i};
    if (valid_i) begin
      flip_q       <= flip_i;
      turn_q       <= flip_i ? ~(lane_t'(lowest_i) + last_i + lane_i) : lane_t'(lowest_i) - lane_i;
      group_q      <= 32'(lowest_i) / Count;
      next_group_q <= (32'(lowest_i) / Count + 1) % Groups;
      wrapped_q    <= Groups > 1 ? FirstTexels[lane_t'(lowest_i)] : '0;
    end
  end
endmodule
