// The wide half of a queue, in block RAM. A narrow fifo, pushed and popped with it, holds what the
// consumer needs to decide; so its decision steers a few bits, not the whole entry.
// entry_o is what was at the head two clocks ago, if read_i was high then.
module payload_queue #(
  parameter type entry_t = logic,
  parameter int unsigned Depth = 512
) (
  input  logic   clk_i,
  input  logic   clear_i,

  input  logic   push_i,
  input  entry_t entry_i,

  input  logic   read_i,
  input  logic   pop_i,
  output entry_t entry_o
);
  (* ram_style = "block", no_rw_check *) logic [$bits(entry_t)-1:0] entries[Depth];
  logic [$clog2(Depth)-1:0] write_q, read_q;
  entry_t fetched_q;

  always_ff @(posedge clk_i) if (push_i) entries[write_q] <= entry_i;

  always_ff @(posedge clk_i) begin
    entry_o <= fetched_q;
    if (read_i) fetched_q <= entries[read_q];
    if (push_i) write_q <= write_q + 1'b1;
    if (pop_i) read_q <= read_q + 1'b1;
    if (clear_i) begin
      write_q <= '0;
      read_q  <= '0;
    end
  end
endmodule
