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
  typedef struct packed {
    logic                  new_line;
    logic [SelectBits-1:0] select;
    item_t                 item;
  } waiting_t;

  logic push_q, have_line_q, head_valid, pop;
  logic [1:0] leaving_valid_q;
  waiting_t arriving_q, head, taking_q, leaving_q;

  assign fetch_o = push_q && arriving_q.new_line;

  always_ff @(posedge clk_i) begin
    push_q <= valid_i;
    if (valid_i) begin
      automatic line_number_t line = index_i[IndexBits-1:SelectBits];
      arriving_q <= '{
        new_line: !finish_i && (!have_line_q || line != fetch_line_o),
        select: index_i[SelectBits-1:0],
        item: item_i
      };
      fetch_line_o <= line;
      have_line_q  <= !finish_i;
    end
    if (flush_i) have_line_q <= 1'b0;
  end

  fifo #(.entry_t(waiting_t), .Depth(128), .Slack(Slack), .BlockRam(1'b1)) u_waiting (
    .clk_i,
    .clear_i(flush_i),
    .push_i (push_q),
    .entry_i(arriving_q),
    .room_o,
    .valid_o(head_valid),
    .entry_o(head),
    .pop_i  (pop)
  );

  assign pop = head_valid && room_i && (available_i || !head.new_line);
  assign take_o = pop && head.new_line;

  always_ff @(posedge clk_i) begin
    if (leaving_valid_q[1]) begin
      automatic entry_t [2**SelectBits-1:0] entries = line_i;
      item_o  <= leaving_q.item;
      entry_o <= entries[leaving_q.select];
    end
    if (leaving_valid_q[0]) leaving_q <= taking_q;
    if (head_valid) taking_q <= head;
    {valid_o, leaving_valid_q} <= {leaving_valid_q, pop};
  end

  logic unused_fields;
  assign unused_fields = ^{leaving_q.new_line};
endmodule
