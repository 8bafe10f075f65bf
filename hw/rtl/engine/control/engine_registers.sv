// The engine's registers, behind a register_port whose ReadClocks is 4.
module engine_registers import card_pkg::*, engine_pkg::*; #(
  parameter features_t Features = '0,
  parameter int unsigned ClockHz = 0
) (
  input  logic             clk_i,
  input  logic             rst_ni,
  input  logic [12:0]      vram_mib_i,
  output logic             irq_o,

  input  register_t        address_i,
  input  logic             write_i,
  input  logic [31:0]      data_i,
  input  logic             read_i,
  output logic [31:0]      data_o,

  output logic             start_o,
  output logic             reset_o,
  output buffer_t          job_buffer_o,  // holds still through a job
  output logic             overdue_o,
  input  logic             busy_i,
  input  logic             started_i,
  input  logic             done_i,
  input  fault_t           fault_i,
  input  logic [31:0]      fault_offset_i,

  input  logic [2:0][31:0] totals_i,
  output pass_number_t     share_pass_o,
  input  logic [2:0][31:0] share_i
);
  logic irq_q, irq_enable_q;
  buffer_t next_job_q;
  logic [31:0] watchdog_q, jobs_done_q;
  control_t control;

  assign control = data_i;
  assign irq_o = irq_q && irq_enable_q;
  assign share_pass_o = pass_number_t'(32'(address_i) / PASS_COUNTER_STRIDE);

  always_ff @(posedge clk_i) begin
    start_o   <= write_i && address_i == REG_CONTROL && control.start;
    reset_o   <= write_i && address_i == REG_CONTROL && control.reset;
    overdue_o <= totals_i[0] > watchdog_q;
    if (started_i) job_buffer_o <= next_job_q;
    if (write_i) begin
      unique case (address_i)
        REG_IRQ:        if (data_i[0]) irq_q <= 1'b0;
        REG_IRQ_ENABLE: irq_enable_q <= data_i[0];
        REG_JOB_BASE:   next_job_q.base <= data_i;
        REG_JOB_LIMIT:  next_job_q.limit <= data_i;
        REG_WATCHDOG:   watchdog_q <= data_i;
        default: ;
      endcase
    end
    if (done_i) begin
      irq_q       <= 1'b1;
      jobs_done_q <= jobs_done_q + 1'b1;
    end
    if (!rst_ni) begin
      {irq_q, irq_enable_q, next_job_q, jobs_done_q} <= '0;
      watchdog_q <= WATCHDOG_CLOCKS;
    end
  end

  always_ff @(posedge clk_i) begin
    if (read_i && address_i >= REG_PASS_CLOCKS) begin
      data_o <= address_i[3:2] == 2'd3 ? '0 : share_i[address_i[3:2]];
    end else if (read_i) begin
      unique case (address_i)
        REG_ID:           data_o <= MAGIC;
        REG_FEATURES:     data_o <= Features;
        REG_CLOCK_HZ:     data_o <= ClockHz;
        REG_VRAM_MIB:     data_o <= 32'(vram_mib_i);
        REG_STATUS:       data_o <= 32'(busy_i);
        REG_IRQ:          data_o <= 32'(irq_q);
        REG_IRQ_ENABLE:   data_o <= 32'(irq_enable_q);
        REG_JOB_BASE:     data_o <= next_job_q.base;
        REG_JOB_LIMIT:    data_o <= next_job_q.limit;
        REG_WATCHDOG:     data_o <= watchdog_q;
        REG_JOBS_DONE:    data_o <= jobs_done_q;
        REG_FAULT:        data_o <= fault_i;
        REG_FAULT_OFFSET: data_o <= fault_offset_i;
        REG_JOB_CLOCKS:   data_o <= totals_i[0];
        REG_JOB_STALLS:   data_o <= totals_i[1];
        REG_JOB_MISSES:   data_o <= totals_i[2];
        default:          data_o <= '0;
      endcase
    end
  end

  logic unused_fields;
  assign unused_fields = ^{control};
endmodule
