// A queue whose head waits in a register.
// Latency: 2 clocks, or 3 in block RAM. Moves an entry in and out every clock.
// There is no ready signal: a producer starts work only while room_o is high, and Slack covers
// what is still on its way when room_o falls. Pop only while valid_o is high.
module fifo #(
  parameter type entry_t = logic,
  parameter int unsigned Depth = 16,
  parameter int unsigned Slack = 1,
  parameter int unsigned Resume = Depth - Slack - 1,  // room_o rises again at this many entries
  parameter bit BlockRam = 1'b0
) (
  input  logic   clk_i,
  input  logic   clear_i,

  input  logic   push_i,
  input  entry_t entry_i,
  output logic   room_o,

  output logic   valid_o,
  output entry_t entry_o,
  input  logic   pop_i
);
  localparam int unsigned PointerBits = $clog2(Depth);
  typedef logic [PointerBits:0] count_t;
  localparam count_t Full = count_t'(Depth - Slack);

  logic [PointerBits-1:0] write_q, read_q;
  count_t count_q;
  logic stored_q, read, head_free;

  assign head_free = !valid_o || pop_i;

  if (BlockRam) begin : g_block
    // Block RAM is too slow to drive logic, so its output gets a clock to reach the head.
    (* ram_style = "block", no_rw_check *) logic [$bits(entry_t)-1:0] entries[Depth];
    entry_t fetched_q;
    logic fetched_valid_q;

    assign read = stored_q && (!fetched_valid_q || head_free);

    always_ff @(posedge clk_i) begin
      if (head_free) begin
        valid_o <= fetched_valid_q;
        if (fetched_valid_q) entry_o <= fetched_q;
      end
      fetched_valid_q <= read || (fetched_valid_q && !head_free);
      if (read) fetched_q <= entries[read_q];
      if (clear_i) {valid_o, fetched_valid_q} <= '0;
    end

    always_ff @(posedge clk_i) if (push_i) entries[write_q] <= entry_i;
  end else begin : g_distributed
    (* ram_style = "distributed", no_rw_check *) logic [$bits(entry_t)-1:0] entries[Depth];

    assign read = stored_q && head_free;

    always_ff @(posedge clk_i) begin
      if (read) entry_o <= entries[read_q];
      valid_o <= !clear_i && (stored_q || !head_free);
    end

    always_ff @(posedge clk_i) if (push_i) entries[write_q] <= entry_i;
  end

  always_ff @(posedge clk_i) begin
    if (push_i != read) begin
      room_o   <= push_i ? room_o && count_q != Full - 1'b1
          : room_o || count_q == count_t'(Resume + 1);
      stored_q <= push_i || count_q != 1;
      count_q  <= push_i ? count_q + 1'b1 : count_q - 1'b1;
    end
    if (push_i) write_q <= write_q + 1'b1;
    if (read) read_q <= read_q + 1'b1;
    if (clear_i) begin
      room_o   <= 1'b1;
      stored_q <= 1'b0;
      count_q  <= '0;
      write_q  <= '0;
      read_q   <= '0;
    end
  end

`ifdef CHECK_FIFOS
  logic cleared_q = 1'b0;
  always_ff @(posedge clk_i) begin
    if (clear_i) cleared_q <= 1'b1;
    else if (cleared_q) no_overflow : assert (!push_i || count_q < count_t'(Depth));
  end
`endif
endmodule
