// The texel cache's data. Each word of a line has its own RAM and its own row, so one read gives
// the 32 bytes that start at any word, each in its usual place in the line.
// Latency: 4 clocks. A span's missing line arrives one clock after the span.
module texel_store import card_pkg::*, engine_pkg::*; #(
  parameter int unsigned CacheBytes = 32768
) (
  input  logic                          clk_i,

  input  logic                          valid_i,
  input  logic [$clog2(CacheBytes)-1:2] word_i,
  input  logic                          high_line_i,

  input  logic                          fill_i,
  input  line_t                         fill_line_i,

  output line_t                         texels_o
);
  localparam int unsigned Rows = CacheBytes / LINE_BYTES;
  typedef logic [$clog2(Rows)-1:0] row_t;

  logic [2:0] valid_q;
  logic [$clog2(CacheBytes)-1:2] word_q;
  logic [7:0][31:0] row_q;
  row_t fill_row_q;
  line_t read_q;

  always_ff @(posedge clk_i) begin
    if (valid_q[2]) texels_o <= read_q;
    if (valid_q[0]) begin
      for (int word = 0; word < 8; word++) row_q[word] <= (32'(word_q) + 7 - word) / 8;
    end
    valid_q    <= {valid_q[1:0], valid_i};
    word_q     <= word_i;
    fill_row_q <= row_t'(word_i >> 3) + row_t'(high_line_i);
  end

  for (genvar word = 0; word < 8; word++) begin : g_word
    (* ram_style = "block", no_rw_check *) logic [31:0] words[Rows];

    always_ff @(posedge clk_i) if (valid_q[1]) read_q[word] <= words[row_t'(row_q[word])];
    always_ff @(posedge clk_i) if (fill_i) words[fill_row_q] <= fill_line_i[word];
  end
endmodule
