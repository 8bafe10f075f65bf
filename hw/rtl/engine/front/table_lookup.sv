// Reads an entry of a table in memory for each item of a stream, in order, through a line reader.
// Items wait here while their lines are fetched; a line is fetched again only when it changes.
// Takes and gives an item every clock. One comes out 3 clocks after room_i.
module table_lookup import engine_pkg::*; #(
  parameter type item_t = logic,
  parameter type entry_t = logic [31:0],
  parameter int unsigned Slack = 10,
  localparam int unsigned SelectBits = $clog2($bits(line_t) / $bits(entry_t)),
  localparam int unsigned IndexBits = $bits(line_number_t) + SelectBits
) (
  input  logic                 clk_i,
  input  logic                 flush_i,

  input  logic                 valid_i,
  input  logic                 finish_i,  // this item needs no entry, and the table may change
  input  logic [IndexBits-1:0] index_i,
  input  item_t                item_i,
  output logic                 room_o,

  input  logic                 room_i,
  output logic                 valid_o,
  output item_t                item_o,
  output entry_t               entry_o,

  output logic                 fetch_o,
  output line_number_t         fetch_line_o,
  input  logic                 available_i,
  output logic                 take_o,
  input  line_t                line_i
);
  localparam int unsigned Depth = 128;

  typedef struct packed {
    logic [SelectBits-1:0] select;
    item_t                 item;
  } waiting_t;

  logic push_q, new_line_q, have_line_q, head_valid, head_needs_line, pop;
  logic [1:0] leaving_valid_q;
  waiting_t arriving_q, leaving;

  assign fetch_o = push_q && new_line_q;

  always_ff @(posedge clk_i) begin
    push_q <= valid_i;
    if (valid_i) begin
      automatic line_number_t line = index_i[IndexBits-1:SelectBits];
      arriving_q   <= '{select: index_i[SelectBits-1:0], item: item_i};
      new_line_q   <= !finish_i && (!have_line_q || line != fetch_line_o);
      fetch_line_o <= line;
      have_line_q  <= !finish_i;
    end
    if (flush_i) have_line_q <= 1'b0;
  end

  fifo #(.Depth(Depth), .Slack(Slack), .BlockRam(1'b1)) u_needs_line (
    .clk_i,
    .clear_i(flush_i),
    .push_i (push_q),
    .entry_i(new_line_q),
    .room_o,
    .valid_o(head_valid),
    .entry_o(head_needs_line),
    .pop_i  (pop)
  );

  payload_queue #(.entry_t(waiting_t), .Depth(Depth)) u_waiting (
    .clk_i,
    .clear_i(flush_i),
    .push_i (push_q),
    .entry_i(arriving_q),
    .read_i (head_valid),
    .pop_i  (pop),
    .entry_o(leaving)
  );

  assign pop = head_valid && room_i && (available_i || !head_needs_line);
  assign take_o = pop && head_needs_line;

  always_ff @(posedge clk_i) begin
    if (leaving_valid_q[1]) begin
      automatic entry_t [2**SelectBits-1:0] entries = line_i;
      item_o  <= leaving.item;
      entry_o <= entries[leaving.select];
    end
    {valid_o, leaving_valid_q} <= {leaving_valid_q, pop};
  end
endmodule
