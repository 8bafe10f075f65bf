// Starts and ends jobs. Between jobs everything that draws is held in flush, so a job inherits
// nothing; only the band's pixels need clearing, and only after a job that did not finish.
module job_control import card_pkg::*, engine_pkg::*; (
  input  logic        clk_i,
  input  logic        rst_ni,

  input  logic        start_i,
  input  logic        reset_i,
  output logic        busy_o,
  output logic        started_o,   // one clock
  output logic        counting_o,  // from the clock after started_o until the job's work ends
  output logic        done_o,      // one clock, the last of busy_o
  output fault_t      fault_o,
  output logic [31:0] fault_offset_o,

  input  logic        written_i,  // all of the target has been acknowledged
  input  logic        refused_i,
  input  burst_t      refused_burst_i,
  input  logic        bus_error_i,
  input  logic        bad_job_i,
  input  logic        overdue_i,
  input  logic        drained_i,

  output logic        flush_o,
  output logic        halt_o,
  output logic        band_dirty_o
);
  // Stages that never stall have no reset: they empty within this many clocks of flush.
  localparam logic [4:0] SettleClocks = 31;
  // Long enough for halt_o to take effect and the last pass counter to be stored.
  localparam logic [4:0] StopClocks = 7;

  typedef enum logic [1:0] {Idle, Settle, Run, Stop} state_e;

  state_e state_q;
  logic [4:0] wait_q;
  cause_t cause_q;
  logic written_q;

  assign busy_o = state_q != Idle || start_i;
  assign started_o = state_q == Idle && start_i;

  always_ff @(posedge clk_i) begin
    done_o    <= 1'b0;
    written_q <= written_i && !flush_o;
    if (reset_i) cause_q <= CAUSE_RESET;
    else if (flush_o) cause_q <= CAUSE_NONE;
    else if (bus_error_i) cause_q <= CAUSE_BUS;
    else if (refused_i) cause_q <= CAUSE_BOUNDS;
    else if (bad_job_i) cause_q <= CAUSE_BAD_JOB;
    else cause_q <= overdue_i ? CAUSE_WATCHDOG : CAUSE_NONE;

    unique case (state_q)
      Idle: if (start_i) begin
        state_q    <= Settle;
        wait_q     <= SettleClocks;
        counting_o <= 1'b1;
      end
      Settle, Run: begin
        if (cause_q != CAUSE_NONE || written_q) begin
          state_q        <= Stop;
          wait_q         <= StopClocks;
          counting_o     <= 1'b0;
          halt_o         <= 1'b1;
          band_dirty_o   <= cause_q != CAUSE_NONE;
          fault_o        <= '{cause: cause_q, default: '0};
          fault_offset_o <= '0;
          if (cause_q == CAUSE_BOUNDS) begin
            fault_o.slot   <= refused_burst_i.slot == SlotOtherImage ? SLOT_IMAGE
                : refused_burst_i.slot;
            fault_o.pass   <= refused_burst_i.pass;
            fault_offset_o <= {refused_burst_i.line, 5'd0};
          end
        end else if (state_q == Settle) begin
          wait_q <= wait_q - 1'b1;
          if (wait_q == '0) {state_q, flush_o, halt_o} <= {Run, 2'b00};
        end
      end
      Stop: begin
        if (done_o) state_q <= Idle;
        else if (wait_q != '0) wait_q <= wait_q - 1'b1;
        else if (drained_i) {done_o, flush_o} <= '1;
      end
    endcase

    if (!rst_ni) begin
      state_q <= Idle;
      {flush_o, halt_o, band_dirty_o} <= '1;
      {counting_o, done_o, fault_o, fault_offset_o} <= '0;
    end
  end

  logic unused_fields;
  assign unused_fields = ^{refused_burst_i.last};
endmodule
