// No burst of the engine leaves its buffer, and its AXI4 port keeps the handshake rules.
// The port runs with its real job control and target writer. All else is free on every clock: the
// requests, the buffers, the pixels and the faults. So nothing that a list holds can matter.
// Only memory is assumed to behave, by answering no burst that it has not been given.
module memory_port_proof import card_pkg::*, engine_pkg::*; (
  input logic                clk_i,
  input logic                start_i, reset_i, written_i, bad_job_i, overdue_i,
  input buffer_t [Slots-1:0] buffers_i,
  input logic [Clients-2:0]  read_requests_i,
  input burst_t [Clients-2:0] read_bursts_i,

  input logic                writer_start_i, pixels_valid_i,
  input position_t           width_i, height_i,
  input logic [10:0]         pitch_lines_i,
  input line_t               pixels_i,

  input logic                mem_arready_i, mem_rvalid_i, mem_rlast_i,
  input logic                mem_awready_i, mem_wready_i, mem_bvalid_i,
  input logic [255:0]        mem_rdata_i,
  input logic [1:0]          mem_rresp_i, mem_bresp_i
);
  localparam int unsigned MaxBursts = 32;

  logic               rst_ni, flush, halt, drained, refused, bus_error, beat_valid, write_request;
  logic [Clients-1:0] grant;
  burst_t             burst[Clients], refused_burst;
  write_beat_t        beat;
  logic               mem_arvalid_o, mem_rready_o, mem_awvalid_o, mem_bready_o;
  logic               mem_wvalid_o, mem_wlast_o;
  logic [31:0]        mem_araddr_o, mem_awaddr_o, mem_wstrb_o;
  logic [7:0]         mem_arlen_o, mem_awlen_o;
  logic [255:0]       mem_wdata_o;

  for (genvar i = 0; i < ClientTarget; i++) assign burst[i] = read_bursts_i[i];

  power_on power_on (.clk_i, .rst_no(rst_ni));

  job_control control (
    .clk_i, .rst_ni, .start_i, .reset_i, .written_i, .bad_job_i, .overdue_i, .refused_i(refused),
    .refused_burst_i(refused_burst), .bus_error_i(bus_error), .drained_i(drained),
    .flush_o(flush), .halt_o(halt)
  );

  target_writer writer (
    .clk_i, .flush_i(flush), .start_i(writer_start_i), .width_i, .height_i, .pitch_lines_i,
    .valid_i(pixels_valid_i), .pixels_i, .beat_valid_o(beat_valid), .beat_o(beat),
    .request_o(write_request), .burst_o(burst[ClientTarget]), .grant_i(grant[ClientTarget])
  );

  memory_port #(.MaxBursts(MaxBursts)) port (
    .*, .halt_i(halt), .flush_i(flush), .drained_o(drained), .empty_o(),
    .request_i({write_request, read_requests_i}), .burst_i(burst), .grant_o(grant), .response_o(),
    .line_o(), .beat_valid_i(beat_valid), .beat_i(beat), .beat_room_o(), .refused_o(refused),
    .refused_burst_o(refused_burst), .bus_error_o(bus_error)
  );

  // ---- Bounds

  // A burst as its client asked for it, with the buffer that its slot named at the checker's door.
  typedef struct packed {
    logic    write;
    burst_t  burst;
    buffer_t buffer;
  } claim_t;

  // What the bus should show for it, and whether that lies in the buffer.
  typedef struct packed {
    logic        write;
    slot_t       slot;
    logic        fits;
    logic [31:0] address;
    logic [7:0]  len;
  } verdict_t;

  // In bytes, and wide enough that nothing wraps.
  function automatic verdict_t judge(claim_t claim);
    logic [33:0] base  = 34'({claim.buffer.base[31:8], 8'd0});
    logic [33:0] start = 34'(claim.burst.line) << 5;
    logic [33:0] stop  = start + (34'(claim.burst.last) << 5) + 31;
    return '{
      write: claim.write, slot: claim.burst.slot, address: 32'(base + start),
      len: 8'(claim.burst.last),
      fits: stop < 34'(claim.buffer.limit) && base + stop < 34'h1_0000_0000 &&
            start[33:8] == stop[33:8]
    };
  endfunction

  claim_t   entered_q;
  verdict_t checked_q, sent_q;

  always_ff @(posedge clk_i) begin
    if (port.checker_free) begin
      entered_q.write  <= port.picked_client_q[ClientTarget];
      entered_q.burst  <= port.picked_q;
      entered_q.buffer <= buffers_i[port.picked_q.slot];
    end
    if (!port.checked_valid) checked_q <= judge(entered_q);
    if (port.take) sent_q <= checked_q;
  end

  always_comb if (rst_ni) begin
    if (mem_arvalid_o)
      assert (sent_q.fits && mem_araddr_o == sent_q.address && mem_arlen_o == sent_q.len);
    if (mem_awvalid_o)
      assert (sent_q.fits && mem_awaddr_o == sent_q.address && mem_awlen_o == sent_q.len);
    if (mem_awvalid_o) assert (sent_q.slot == SLOT_TARGET);
  end

  // ---- Handshakes

  handshake_rule #(.Width(40)) ar_rule (
    .clk_i, .rst_ni, .valid_i(mem_arvalid_o), .ready_i(mem_arready_i),
    .payload_i({mem_araddr_o, mem_arlen_o})
  );
  handshake_rule #(.Width(40)) aw_rule (
    .clk_i, .rst_ni, .valid_i(mem_awvalid_o), .ready_i(mem_awready_i),
    .payload_i({mem_awaddr_o, mem_awlen_o})
  );
  handshake_rule #(.Width(289)) w_rule (
    .clk_i, .rst_ni, .valid_i(mem_wvalid_o), .ready_i(mem_wready_i),
    .payload_i({mem_wdata_o, mem_wstrb_o, mem_wlast_o})
  );

  // Bursts that memory has been given and has not answered.
  logic [5:0] reads_q, addresses_q, data_q;
  logic       answered;

  assign answered = mem_bvalid_i && mem_bready_o;

  always_ff @(posedge clk_i) begin
    reads_q     <= reads_q + (mem_arvalid_o && mem_arready_i) -
                   (mem_rvalid_i && mem_rready_o && mem_rlast_i);
    addresses_q <= addresses_q + (mem_awvalid_o && mem_awready_i) - answered;
    data_q      <= data_q + (mem_wvalid_o && mem_wready_i && mem_wlast_o) - answered;
    if (!rst_ni) {reads_q, addresses_q, data_q} <= '0;
  end

  always_comb begin
    if (mem_rvalid_i) assume (reads_q != 0);
    if (mem_bvalid_i) assume (addresses_q != 0 && data_q != 0);

    // No data is sent for a burst that has not passed the checker, and no job ends in mid-burst.
    if (rst_ni && mem_wvalid_o) assert (data_q < 7'(addresses_q) + mem_awvalid_o);
    if (rst_ni && (control.done_o || !control.busy_o)) begin
      assert (!mem_arvalid_o && !mem_awvalid_o && !mem_wvalid_o);
      assert (reads_q == 0 && addresses_q == 0 && data_q == 0);
    end
  end

  // ---- Lemmas, proved with the rest, that make it inductive

`ifndef WITHOUT_LEMMAS
  localparam logic [1:0] Stopping = 3;  // job_control's last state

  always_comb if (rst_ni) begin
    if (write_request) assert (burst[ClientTarget].slot == SLOT_TARGET);
    if (port.picked_valid_q && port.picked_client_q[ClientTarget])
      assert (port.picked_q.slot == SLOT_TARGET);

    if (!port.checker_free) begin
      assert (port.checking_client_q[ClientTarget] == entered_q.write);
      assert (!entered_q.write || entered_q.burst.slot == SLOT_TARGET);
      assert (port.u_checker.burst_q == entered_q.burst);
      assert (port.u_checker.base_q == entered_q.buffer.base[31:8]);
      assert (port.u_checker.limit_q == entered_q.buffer.limit[31:5]);
      assert (port.u_checker.last_in_block_q ==
              4'(entered_q.burst.line[2:0]) + entered_q.burst.last);
    end
    if (port.checked_valid) begin
      assert (port.checked_client_q[ClientTarget] == checked_q.write);
      assert (!checked_q.write || checked_q.slot == SLOT_TARGET);
      assert (port.allowed == checked_q.fits);
      if (port.allowed) assert ({port.checked_address, 5'd0} == checked_q.address);
      assert (port.checked.last == checked_q.len);
    end

    assert (port.in_flight_q <= MaxBursts);
    assert (port.in_flight_q == 8'(reads_q) + addresses_q + mem_arvalid_o + mem_awvalid_o +
                                port.read_done_q + port.write_done_q);
    assert (8'(port.cleared_bursts_q) + data_q == 8'(addresses_q) + mem_awvalid_o);
    assert (port.cleared_q == (port.cleared_bursts_q != 0));

    if (flush) assert (halt && drained);
    if (control.done_o || !control.busy_o) assert (flush);
    if (2'(control.state_q) == Stopping) assert (halt);
    if (control.done_o) assert (2'(control.state_q) == Stopping);
  end
`endif
endmodule
