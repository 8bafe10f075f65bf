// The half of the display that runs on the bus clock: it yields the mode's own pixels, eight a
// clock and without blanking. The output stage, or a simulator, tells it when.
module scan_out import card_pkg::*, display_pkg::*; (
  input  logic        clk_i, rst_ni,
  output logic        irq_o,
  output logic        busy_o,  // from a frame's start until its CRC and its last burst are in

  input  logic        vblank_i,       // one clock: gives up an unfinished frame, latches a commit
  input  logic        frame_start_i,  // one clock: yields a frame, if the display is on
  input  logic        underrun_i,
  input  logic [9:0]  beam_i,
  output mode_t       mode_o,         // changes only at vblank_i

  // Held until taken, or until vblank_i. Alpha is 255.
  output logic        pixels_valid_o,
  input  logic        pixels_ready_i,
  output beat_t       pixels_o,

  input  logic        reg_awvalid_i, reg_wvalid_i, reg_bready_i, reg_arvalid_i, reg_rready_i,
  output logic        reg_awready_o, reg_wready_o, reg_bvalid_o, reg_arready_o, reg_rvalid_o,
  input  register_t   reg_awaddr_i, reg_araddr_i,
  input  logic [31:0] reg_wdata_i,
  output logic [31:0] reg_rdata_o,

  // Reads only. It has room for every beat it asks for, and shows a failed one as it comes.
  output logic        mem_arvalid_o,
  input  logic        mem_arready_i,
  output logic [31:0] mem_araddr_o,
  output logic [7:0]  mem_arlen_o,
  input  logic        mem_rvalid_i,
  output logic        mem_rready_o,
  input  beat_t       mem_rdata_i
);
  // At 1280x720 this bridges 2,700 clocks in which memory gives nothing.
  localparam int unsigned FifoBeats = 256;

  register_t   address;
  logic [31:0] write_data, read_data, crc;
  planes_t     planes;
  beat_t       beat, composed;
  logic        write, read, wants_crc, crc_valid, beat_valid, beat_ready, last, unused_room;
  logic        fetching, composing, summing;
  logic        waiting_q, start_q, summed_q;

  assign mem_rready_o = 1'b1;
  assign pixels_o     = composed | {8{32'hff000000}};
  assign busy_o       = waiting_q || start_q || fetching || composing || summing;

  // A frame waits until what was fetched for an abandoned one has drained.
  always_ff @(posedge clk_i) begin
    start_q <= waiting_q && !fetching;
    if (!fetching) waiting_q <= 1'b0;
    if (frame_start_i) waiting_q <= mode_o.enable && mode_o.columns != 0 && mode_o.height != 0;
    if (start_q) summed_q <= wants_crc;
    if (vblank_i || !rst_ni) {waiting_q, start_q} <= '0;
  end

  register_port #(.ReadClocks(1)) port (
    .*, .address_o(address), .write_o(write), .data_o(write_data), .read_o(read),
    .data_i(read_data)
  );

  display_registers registers (
    .clk_i, .rst_ni, .address_i(address), .write_i(write), .read_i(read), .data_i(write_data),
    .data_o(read_data), .vblank_i, .underrun_i, .beam_i, .frame_began_i(start_q),
    .crc_valid_i(crc_valid), .crc_i(crc), .mode_o, .planes_o(planes), .wants_crc_o(wants_crc),
    .irq_o
  );

  scan_fetch #(.FifoBeats(FifoBeats)) fetch (
    .clk_i, .rst_ni, .columns_i(mode_o.columns), .height_i(mode_o.height), .planes_i(planes),
    .start_i(start_q), .stop_i(vblank_i), .popped_i(beat_valid && beat_ready), .busy_o(fetching),
    .mem_arvalid_o, .mem_arready_i, .mem_araddr_o, .mem_arlen_o
  );

  fifo #(.entry_t(beat_t), .Depth(FifoBeats), .BlockRam(1'b1)) beats (
    .clk_i, .clear_i(!rst_ni), .push_i(mem_rvalid_i), .entry_i(mem_rdata_i), .room_o(unused_room),
    .valid_o(beat_valid), .entry_o(beat), .pop_i(beat_valid && beat_ready)
  );

  scan_compose compose (
    .clk_i, .rst_ni, .columns_i(mode_o.columns), .height_i(mode_o.height), .planes_i(planes),
    .start_i(start_q), .stop_i(vblank_i), .busy_o(composing), .beat_valid_i(beat_valid),
    .beat_ready_o(beat_ready), .beat_i(beat), .pixels_valid_o, .pixels_ready_i,
    .pixels_o(composed), .last_o(last)
  );

  frame_crc frame_crc (
    .clk_i, .rst_ni, .start_i(start_q), .valid_i(summed_q && pixels_valid_o && pixels_ready_i),
    .last_i(last), .pixels_i(composed), .busy_o(summing), .done_o(crc_valid), .crc_o(crc)
  );
endmodule
