// The one place where an offset becomes an address, and is refused if it leaves its buffer.
// Latency: 2 clocks. Takes a burst only while free_o is high, so at most every other clock.
// The outputs hold still until take_i. address_o means nothing unless allowed_o is high.
module bounds_checker import card_pkg::*, engine_pkg::*; (
  input  logic                clk_i,
  input  logic                clear_i,
  input  buffer_t [Slots-1:0] buffers_i,

  input  logic                valid_i,
  input  burst_t              burst_i,
  output logic                free_o,

  output logic                valid_o,
  output burst_t              burst_o,
  output line_number_t        address_o,
  output logic                allowed_o,
  input  logic                take_i
);
  localparam int unsigned LineBits = $bits(line_number_t);

  logic valid_q;
  burst_t burst_q;
  logic [LineBits-4:0] base_q;  // in blocks of eight lines
  line_number_t limit_q;
  logic [3:0] last_in_block_q;

  assign free_o = !valid_q;

  always_ff @(posedge clk_i) begin
    if (valid_o) begin
      if (take_i) valid_o <= 1'b0;
    end else if (valid_q) begin
      automatic logic [LineBits-3:0] block = {1'b0, base_q} + {1'b0, burst_q.line[LineBits-1:3]};
      valid_o   <= 1'b1;
      burst_o   <= burst_q;
      address_o <= {block[LineBits-4:0], burst_q.line[2:0]};
      allowed_o <= {burst_q.line[LineBits-1:3], last_in_block_q[2:0]} < limit_q
          && !last_in_block_q[3] && !block[LineBits-3];
    end

    if (valid_q) begin
      if (!valid_o) valid_q <= 1'b0;
    end else if (valid_i) begin
      valid_q         <= 1'b1;
      burst_q         <= burst_i;
      base_q          <= buffers_i[burst_i.slot].base[31:8];
      limit_q         <= buffers_i[burst_i.slot].limit[31:5];
      last_in_block_q <= {1'b0, burst_i.line[2:0]} + {1'b0, burst_i.last};
    end

    if (clear_i) {valid_o, valid_q} <= '0;
  end
endmodule
