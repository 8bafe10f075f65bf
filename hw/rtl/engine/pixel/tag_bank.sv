// The tags of the texel cache's even or odd lines, direct-mapped.
// A lookup also claims the entry: the data follows later, in the same order.
// Latency: 3 clocks. Takes a lookup every clock once ready_o has risen after a flush.
module tag_bank import engine_pkg::*; #(
  parameter int unsigned Entries = 512
) (
  input  logic         clk_i,
  input  logic         flush_i,
  output logic         ready_o,

  input  logic         valid_i,
  input  pass_number_t buffer_i,  // tells the job's image buffers apart
  input  logic [25:0]  line_i,

  output logic         miss_o,
  output logic         evicts_previous_o  // the miss replaces what the lookup before it needs
);
  localparam int unsigned IndexBits = $clog2(Entries);

  typedef struct packed {
    logic                valid;
    pass_number_t        buffer;
    logic [25:IndexBits] line;
  } tag_t;

  (* ram_style = "block", no_rw_check *) logic [$bits(tag_t)-1:0] tags[Entries];

  logic [IndexBits-1:0] index_q;
  tag_t tag_q, read_q, stored_q, wanted_q;
  logic changed_q, same_index_q, compare_q, evicts_q;

  always_ff @(posedge clk_i) begin
    miss_o            <= compare_q && (evicts_q || stored_q != wanted_q);
    evicts_previous_o <= compare_q && evicts_q;

    compare_q <= changed_q;
    if (changed_q) begin
      stored_q <= read_q;
      wanted_q <= tag_q;
      evicts_q <= same_index_q;
    end

    // A repeat of the last lookup is a hit. With the same index and another tag it is a miss, so
    // the entry that is still being written is never needed.
    changed_q <= 1'b0;
    if (!ready_o) begin
      tag_q.valid <= 1'b0;
      index_q     <= flush_i ? '0 : index_q + 1'b1;
    end else if (valid_i) begin
      automatic tag_t tag = '{valid: 1'b1, buffer: buffer_i, line: line_i[25:IndexBits]};
      automatic logic same_index = line_i[IndexBits-1:0] == index_q;
      changed_q    <= !same_index || tag != tag_q;
      same_index_q <= same_index;
      index_q      <= line_i[IndexBits-1:0];
      tag_q        <= tag;
    end
    if (valid_i) read_q <= tags[line_i[IndexBits-1:0]];
    if (changed_q || !ready_o) tags[index_q] <= tag_q;

    if (flush_i) ready_o <= 1'b0;
    else if (!ready_o) ready_o <= index_q == '1;
  end
endmodule
