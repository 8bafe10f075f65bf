// The last place where a span can wait: for its missing lines, for an overlapping span to leave
// the blender, or for room to write the band out. Nothing after it stalls.
// Latency: 3 clocks from pop_o; span_i comes 2 after it. Two missing lines take two clocks.
module span_issue import engine_pkg::*; (
  input  logic        clk_i,
  input  logic        flush_i,

  input  logic        valid_i,
  input  waits_t      waits_i,
  input  span_t       span_i,
  output logic        pop_o,

  input  logic        store_room_i,
  input  logic        line_available_i,
  output logic        take_line_o,
  output logic        starved_o,  // nothing went on, and not because of an overlap

  output span_t       span_o,
  output logic        high_line_o  // the line just taken is the span's second
);
  logic [BlendClocks-1:0] issued_q;  // bit n: a span went on n + 1 clocks ago
  logic [BlendClocks-1:0] blending_q;  // bit n: the span n + 1 places earlier is not written yet
  logic [1:0] high_line_q;
  logic low_taken_q, overlapping, needs_low, needs_line, can_go;

  assign overlapping = (waits_i.overlaps & blending_q) != '0;
  assign needs_low = waits_i.miss_low && !low_taken_q;
  assign needs_line = waits_i.miss_low || waits_i.miss_high;
  assign can_go = valid_i && !overlapping;
  assign take_line_o = can_go && needs_line && line_available_i;
  assign pop_o = can_go && (line_available_i || !needs_line) && !(needs_low && waits_i.miss_high)
      && (store_room_i || !waits_i.store);

  always_ff @(posedge clk_i) begin
    span_o <= span_i;
    if (!issued_q[1]) span_o.stroke.op <= '0;
    {high_line_o, high_line_q} <= {high_line_q, !needs_low};
    starved_o <= !pop_o && !(valid_i && overlapping);

    low_taken_q <= (low_taken_q || take_line_o) && !pop_o;
    if (pop_o != issued_q[BlendClocks-1]) begin
      blending_q <= pop_o ? {blending_q[BlendClocks-2:0], 1'b1} : blending_q >> 1;
    end
    issued_q <= {issued_q[BlendClocks-2:0], pop_o};
    if (flush_i) {low_taken_q, blending_q, issued_q} <= '0;
  end
endmodule
