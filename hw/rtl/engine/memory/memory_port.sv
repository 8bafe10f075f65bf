// The engine's only way to memory: picks a client's burst, checks it and runs it over AXI4.
// Starts a burst every other clock at most, so no ready signal crosses a module.
// Reads return in order and cannot be refused, so a client asks only for what it can hold. The
// writer pushes a burst's beats before it asks.
module memory_port import card_pkg::*, engine_pkg::*; #(
  parameter int unsigned WriteBeats = 512,
  parameter int unsigned WriteSlack = 24,
  parameter int unsigned MaxBursts = 32
) (
  input  logic                 clk_i,
  input  logic                 rst_ni,
  input  logic                 halt_i,     // start no more bursts
  input  logic                 flush_i,    // forget the rest; rises only when halted and drained
  output logic                 drained_o,  // no burst is on the bus
  output logic                 empty_o,    // nor on its way there
  input  buffer_t [Slots-1:0]  buffers_i,

  // A request holds still until its grant.
  input  logic [Clients-1:0]   request_i,
  input  burst_t               burst_i[Clients],
  output logic [Clients-1:0]   grant_o,
  output logic [Clients-2:0]   response_o,
  output line_t                line_o,

  input  logic                 beat_valid_i,
  input  write_beat_t          beat_i,
  output logic                 beat_room_o,

  // Both hold until flush_i.
  output logic                 refused_o,
  output burst_t               refused_burst_o,
  output logic                 bus_error_o,

  output logic                 mem_arvalid_o,
  input  logic                 mem_arready_i,
  output logic [31:0]          mem_araddr_o,
  output logic [7:0]           mem_arlen_o,
  input  logic                 mem_rvalid_i,
  output logic                 mem_rready_o,
  input  logic [255:0]         mem_rdata_i,
  input  logic [1:0]           mem_rresp_i,
  input  logic                 mem_rlast_i,
  output logic                 mem_awvalid_o,
  input  logic                 mem_awready_i,
  output logic [31:0]          mem_awaddr_o,
  output logic [7:0]           mem_awlen_o,
  output logic                 mem_wvalid_o,
  input  logic                 mem_wready_i,
  output logic [255:0]         mem_wdata_o,
  output logic [31:0]          mem_wstrb_o,
  output logic                 mem_wlast_o,
  input  logic                 mem_bvalid_i,
  output logic                 mem_bready_o,
  input  logic [1:0]           mem_bresp_i
);
  typedef logic [Clients-1:0] client_t;  // one-hot
  typedef logic [$clog2(MaxBursts):0] bursts_t;

  // ---- Arbiter and checker

  logic picked_valid_q, checker_free, checked_valid, allowed, take;
  burst_t picked_q, checked;
  client_t picked_client_q, checking_client_q, checked_client_q;
  line_number_t checked_address;

  assign grant_o = picked_valid_q ? '0 : request_i & ~(request_i - 1'b1);

  always_ff @(posedge clk_i) begin
    if (!checked_valid) checked_client_q <= checking_client_q;
    if (picked_valid_q) begin
      if (checker_free) begin
        picked_valid_q    <= 1'b0;
        checking_client_q <= picked_client_q;
      end
    end else if (request_i != '0) begin
      picked_valid_q  <= 1'b1;
      picked_client_q <= grant_o;
      for (int i = Clients - 1; i >= 0; i--) if (request_i[i]) picked_q <= burst_i[i];
    end
    if (flush_i) picked_valid_q <= 1'b0;
  end

  bounds_checker u_checker (
    .clk_i,
    .clear_i  (flush_i),
    .buffers_i,
    .valid_i  (picked_valid_q),
    .burst_i  (picked_q),
    .free_o   (checker_free),
    .valid_o  (checked_valid),
    .burst_o  (checked),
    .address_o(checked_address),
    .allowed_o(allowed),
    .take_i   (take)
  );

  // A refused burst is never taken, so it blocks all behind it and stays to be reported.
  assign refused_o = checked_valid && !allowed;
  assign refused_burst_o = checked;

  // ---- Address channels

  line_number_t address_q;
  logic [2:0] last_q;
  bursts_t in_flight_q;
  logic start_write, read_done_q, write_done_q;

  assign take = checked_valid && allowed && !halt_i && !mem_arvalid_o && !mem_awvalid_o
      && !in_flight_q[$clog2(MaxBursts)];
  assign start_write = take && checked_client_q[ClientTarget];

  assign mem_araddr_o = {address_q, 5'd0};
  assign mem_awaddr_o = {address_q, 5'd0};
  assign mem_arlen_o = 8'(last_q);
  assign mem_awlen_o = 8'(last_q);
  assign mem_rready_o = 1'b1;
  assign mem_bready_o = 1'b1;

  assign drained_o = in_flight_q == '0;
  assign empty_o = drained_o && !picked_valid_q && checker_free && !checked_valid;

  always_ff @(posedge clk_i) begin
    if (take) begin
      address_q     <= checked_address;
      last_q        <= checked.last;
      mem_arvalid_o <= !start_write;
      mem_awvalid_o <= start_write;
    end else begin
      if (mem_arready_i) mem_arvalid_o <= 1'b0;
      if (mem_awready_i) mem_awvalid_o <= 1'b0;
    end
    in_flight_q <= in_flight_q - bursts_t'(read_done_q) - bursts_t'(write_done_q) + bursts_t'(take);
    if (!rst_ni) {mem_arvalid_o, mem_awvalid_o, in_flight_q} <= '0;
  end

  // ---- Responses

  logic read_valid_q;
  line_t read_line_q;
  logic [Clients-2:0] reader;

  /* verilator lint_off PINCONNECTEMPTY */
  // in_flight_q keeps this from overflowing, and memory answers only what was asked.
  fifo #(.entry_t(logic [Clients-2:0]), .Depth(MaxBursts)) u_readers (
    .clk_i,
    .clear_i(!rst_ni),
    .push_i (take && !start_write),
    .entry_i(checked_client_q[Clients-2:0]),
    .room_o (),
    .valid_o(),
    .entry_o(reader),
    .pop_i  (read_done_q)
  );
  /* verilator lint_on PINCONNECTEMPTY */

  always_ff @(posedge clk_i) begin
    response_o <= read_valid_q ? reader : '0;
    if (read_valid_q) line_o <= read_line_q;
    read_valid_q <= mem_rvalid_i;
    read_done_q  <= mem_rvalid_i && mem_rlast_i;
    write_done_q <= mem_bvalid_i;
    if (mem_rvalid_i) read_line_q <= mem_rdata_i;
    if ((mem_rvalid_i && mem_rresp_i != '0) || (mem_bvalid_i && mem_bresp_i != '0)) begin
      bus_error_o <= 1'b1;
    end
    if (flush_i) bus_error_o <= 1'b0;
    if (!rst_ni) {read_done_q, write_done_q} <= '0;
  end

  // ---- Write data, held back until its burst has passed the checker

  write_beat_t beat;
  logic beat_valid, cleared_q, beat_sent;
  bursts_t cleared_bursts_q;

  assign mem_wvalid_o = beat_valid && cleared_q;
  assign mem_wdata_o = beat.pixels;
  assign mem_wlast_o = beat.last;
  assign beat_sent = mem_wvalid_o && mem_wready_i;
  assign mem_wstrb_o = 32'hffffffff >> {beat.spare, 2'b0};

  fifo #(.entry_t(write_beat_t), .Depth(WriteBeats), .Slack(WriteSlack), .BlockRam(1'b1)) u_beats (
    .clk_i,
    .clear_i(flush_i),
    .push_i (beat_valid_i),
    .entry_i(beat_i),
    .room_o (beat_room_o),
    .valid_o(beat_valid),
    .entry_o(beat),
    .pop_i  (beat_sent)
  );

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      cleared_q        <= 1'b0;
      cleared_bursts_q <= '0;
    end else if (start_write != (beat_sent && beat.last)) begin
      cleared_q        <= start_write || cleared_bursts_q != 1;
      cleared_bursts_q <= start_write ? cleared_bursts_q + 1'b1 : cleared_bursts_q - 1'b1;
    end
  end
endmodule
