// Fetches runs of lines ahead of their use, with up to Depth in flight or waiting.
// take_i, allowed while available_o is high, brings the next line to line_o Latency clocks later,
// with one clock of valid_o. The line then holds still until the next one.
module line_reader import engine_pkg::*; #(
  parameter int unsigned Depth = 16,
  parameter int unsigned Runs = 16,
  parameter int unsigned Slack = 1,
  parameter int unsigned Latency = 2
) (
  input  logic      clk_i,
  input  logic      flush_i,

  input  logic      run_valid_i,
  input  line_run_t run_i,
  output logic      room_o,

  output logic      available_o,
  input  logic      take_i,
  output logic      valid_o,
  output line_t     line_o,

  output logic      request_o,
  output burst_t    burst_o,
  input  logic      grant_i,
  input  logic      response_i,
  input  line_t     response_line_i
);
  localparam int unsigned PointerBits = $clog2(Depth);
  typedef logic [PointerBits:0] count_t;

  logic run_valid, ask, more_q, taken;
  line_run_t run;
  logic [10:0] left_q;
  count_t reserved_q, arrived_q;

  delay #(logic, Latency - 1) u_taken (.clk_i, .value_i(take_i), .value_o(taken));

  assign ask = !request_o && (more_q || run_valid) && !reserved_q[PointerBits];

  fifo #(.entry_t(line_run_t), .Depth(Runs), .Slack(Slack)) u_runs (
    .clk_i,
    .clear_i(flush_i),
    .push_i (run_valid_i),
    .entry_i(run_i),
    .room_o,
    .valid_o(run_valid),
    .entry_o(run),
    .pop_i  (ask && !more_q)
  );

  always_ff @(posedge clk_i) begin
    if (ask) begin
      request_o <= 1'b1;
      if (more_q) begin
        burst_o.line <= burst_o.line + 1'b1;
        more_q       <= left_q != 1;
        left_q       <= left_q - 1'b1;
      end else begin
        burst_o <= '{slot: run.slot, pass: run.pass, last: '0, line: run.line};
        more_q  <= run.last != '0;
        left_q  <= run.last;
      end
    end else if (grant_i) begin
      request_o <= 1'b0;
    end
    if (ask != taken) reserved_q <= ask ? reserved_q + 1'b1 : reserved_q - 1'b1;
    if (flush_i) {request_o, more_q, reserved_q} <= '0;
  end

  (* ram_style = "distributed", no_rw_check *) logic [$bits(line_t)-1:0] lines[Depth];
  logic [PointerBits-1:0] write_q, read_q;

  always_ff @(posedge clk_i) begin
    valid_o <= taken;
    if (taken) begin
      line_o <= lines[read_q];
      read_q <= read_q + 1'b1;
    end
    if (response_i) begin
      lines[write_q] <= response_line_i;
      write_q        <= write_q + 1'b1;
    end
    if (response_i != take_i) begin
      available_o <= response_i || arrived_q != 1;
      arrived_q   <= response_i ? arrived_q + 1'b1 : arrived_q - 1'b1;
    end
    if (flush_i) {available_o, arrived_q, write_q, read_q} <= '0;
  end
endmodule
