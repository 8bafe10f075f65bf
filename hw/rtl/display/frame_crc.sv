// The CRC-32 of zlib and Ethernet over each pixel's blue, green and red, eight pixels a clock.
// Latency: done_o, with crc_o, comes two clocks after the last pixels.
module frame_crc import display_pkg::*; (
  input  logic        clk_i, rst_ni,
  input  logic        start_i,
  input  logic        valid_i, last_i,
  input  beat_t       pixels_i,
  output logic        busy_o,
  output logic        done_o,
  output logic [31:0] crc_o
);
  localparam logic [31:0] Polynomial = 32'hedb88320;

  // A CRC is linear: each bit of it is the parity of some message bits. These are they.
  function automatic beat_t taps(logic [4:0] crc_bit);
    logic [31:0] effect = Polynomial;
    beat_t       result = '0;
    for (int i = 255; i >= 0; i--) begin
      if (i % 32 < 24) begin
        result[i] = effect[crc_bit];
        effect    = (effect >> 1) ^ (effect[0] ? Polynomial : '0);
      end
    end
    return result;
  endfunction

  logic [31:0] pixels_part_q, remainder_q;
  logic        valid_q, last_q;

  assign crc_o  = ~remainder_q;
  assign busy_o = valid_q || done_o;

  for (genvar b = 0; b < 32; b++) begin : g_bit
    localparam beat_t Taps = taps(b);

    // The remainder so far acts as the first four bytes of the message do.
    always_ff @(posedge clk_i) begin
      if (valid_i) pixels_part_q[b] <= ^(pixels_i & Taps);
      if (valid_q) remainder_q[b] <= pixels_part_q[b] ^ ^(remainder_q & {Taps[39:32], Taps[23:0]});
      if (start_i) remainder_q[b] <= 1'b1;
    end
  end

  always_ff @(posedge clk_i) begin
    valid_q <= rst_ni && valid_i;
    last_q  <= last_i;
    done_o  <= rst_ni && valid_q && last_q;
  end
endmodule
