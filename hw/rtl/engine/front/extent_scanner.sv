// Reads a list's extents, eight a clock, and names the sprites that touch the window's rows.
// The inputs hold still while busy_o is high, which it is from the clock after start_i.
module extent_scanner import card_pkg::*, engine_pkg::*; (
  input  logic               clk_i,
  input  logic               flush_i,

  input  logic               start_i,
  input  pass_number_t       pass_i,
  input  logic [19:0]        first_i,
  input  logic [20:0]        end_i,
  input  interval_t          rows_i,
  input  logic signed [15:0] offset_i,
  output logic               busy_o,

  input  logic               room_i,
  output logic               hit_o,
  output logic [19:0]        sprite_o,

  output logic               request_o,
  output burst_t             burst_o,
  input  logic               grant_i,
  input  logic               response_i,
  input  line_t              response_line_i
);
  // Enough to cover the memory's latency; more would only delay the texels behind them.
  localparam int unsigned LinesAhead = 48;
  typedef logic [16:0] group_t;  // eight sprites, whose extents are one line

  typedef struct packed {
    logic       last;
    group_t     group;
    logic [7:0] hits;
  } found_t;

  // An extent saturates where a row number does not fit, so the window does too.
  function automatic logic signed [15:0] saturate(logic [16:0] row);
    return row[16] == row[15] ? row[15:0] : 16'h7fff;
  endfunction

  logic starting_q, asking_q, found_room, found_valid, push_q, compared_q;
  logic [16:0] wide_top_q, wide_bottom_q;
  logic signed [15:0] top_q, bottom_q;
  logic [19:0] last_sprite_q;
  group_t ask_q, arriving_q;
  logic [5:0] ahead_q;
  logic [7:0] touching_q, from_first_q;
  found_t new_found_q, found, current_q;

  // ---- Asking

  always_ff @(posedge clk_i) begin
    automatic logic [3:0] granted = '0;
    starting_q <= start_i && 21'(first_i) < end_i;
    if (start_i) begin
      wide_top_q    <= 17'(rows_i.first) - 17'(offset_i);
      wide_bottom_q <= 17'(rows_i.last) - 17'(offset_i);
      last_sprite_q <= end_i[20] ? '1 : end_i[19:0] - 1'b1;
      ask_q         <= first_i[19:3];
    end
    if (starting_q) begin
      top_q    <= saturate(wide_top_q);
      bottom_q <= saturate(wide_bottom_q);
      asking_q <= 1'b1;
    end
    if (request_o) begin
      if (grant_i) begin
        request_o <= 1'b0;
        granted = 4'd8;
      end
    end else if (asking_q && found_room && ahead_q < 6'(LinesAhead)) begin
      automatic logic last_block = ask_q[16:3] == last_sprite_q[19:6];
      request_o <= 1'b1;
      burst_o <= '{
        slot: SLOT_INDEX,
        pass: pass_i,
        last: (last_block ? last_sprite_q[5:3] : 3'd7) - ask_q[2:0],
        line: line_number_t'(ask_q)
      };
      ask_q    <= {ask_q[16:3] + 1'b1, 3'd0};
      asking_q <= !last_block;
    end
    // Every burst counts as eight lines, which errs on the safe side.
    if (start_i) ahead_q <= '0;
    else ahead_q <= ahead_q + 6'(granted) - 6'(compared_q);
    if (flush_i) {request_o, asking_q} <= '0;
  end

  // ---- Comparing

  always_ff @(posedge clk_i) begin
    push_q <= 1'b0;
    if (starting_q) begin
      arriving_q   <= first_i[19:3];
      from_first_q <= 8'hff << first_i[2:0];
    end else if (compared_q) begin
      automatic logic last = arriving_q == last_sprite_q[19:3];
      automatic logic [7:0] to_last = last ? 8'hff >> ~last_sprite_q[2:0] : 8'hff;
      push_q       <= last || touching_q != '0;
      new_found_q  <= '{last: last, group: arriving_q, hits: touching_q & from_first_q & to_last};
      arriving_q   <= arriving_q + 1'b1;
      from_first_q <= '1;
    end

    compared_q <= response_i;
    if (response_i) begin
      for (int n = 0; n < 8; n++) begin
        automatic extent_t extent = response_line_i[n];
        touching_q[n] <= extent.first_row <= bottom_q && extent.last_row >= top_q;
      end
    end
  end

  fifo #(.entry_t(found_t), .Depth(256), .Slack(LinesAhead + 16), .BlockRam(1'b1)) u_found (
    .clk_i,
    .clear_i(flush_i),
    .push_i (push_q),
    .entry_i(new_found_q),
    .room_o (found_room),
    .valid_o(found_valid),
    .entry_o(found),
    .pop_i  (found_valid && current_q.hits == '0)
  );

  // ---- Naming the hits, lowest first

  always_ff @(posedge clk_i) begin
    hit_o <= 1'b0;
    if (start_i) begin
      busy_o         <= 21'(first_i) < end_i;
      current_q.last <= 1'b0;
    end else if (current_q.hits != '0) begin
      if (room_i) begin
        hit_o <= 1'b1;
        for (int n = 7; n >= 0; n--) if (current_q.hits[n]) sprite_o <= {current_q.group, 3'(n)};
        current_q.hits <= current_q.hits & (current_q.hits - 1'b1);
      end
    end else if (found_valid) begin
      current_q <= found;
    end else if (current_q.last) begin
      busy_o <= 1'b0;
    end
    if (flush_i) {busy_o, current_q.hits} <= '0;
  end
endmodule
