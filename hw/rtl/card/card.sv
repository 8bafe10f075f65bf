// The whole card, for a board to attach to its PCIe and memory cores: see docs/board.md.
// rst_ni is synchronous to clk_i, and must be low for 16 clocks of the slower of the two clocks.
module card import card_pkg::*, display_pkg::*; #(
  parameter int unsigned Lanes      = 16,
  parameter int unsigned BandPixels = 32768,
  parameter int unsigned CacheBytes = 32768,
  parameter int unsigned ClockHz    = 100_000_000
) (
  input  logic            clk_i, rst_ni,
  input  logic [12:0]     vram_mib_i,
  output logic            irq_o,  // a level

  // AXI4-Lite. Registers take whole words only, and always answer OKAY.
  input  logic            reg_awvalid_i, reg_wvalid_i, reg_bready_i, reg_arvalid_i, reg_rready_i,
  output logic            reg_awready_o, reg_wready_o, reg_bvalid_o, reg_arready_o, reg_rvalid_o,
  input  logic [14:0]     reg_awaddr_i, reg_araddr_i,
  input  logic [31:0]     reg_wdata_i,
  output logic [31:0]     reg_rdata_o,
  output logic [1:0]      reg_bresp_o, reg_rresp_o,

  // AXI4. Read ID 0 is the engine and 1 the display; writes need no ID.
  output logic            mem_arvalid_o, mem_rready_o, mem_awvalid_o, mem_wvalid_o, mem_bready_o,
  input  logic            mem_arready_i, mem_rvalid_i, mem_awready_i, mem_wready_i, mem_bvalid_i,
  output logic            mem_arid_o,
  output logic [31:0]     mem_araddr_o, mem_awaddr_o,
  output logic [7:0]      mem_arlen_o, mem_awlen_o,
  output logic [2:0]      mem_arsize_o, mem_awsize_o,
  output logic [1:0]      mem_arburst_o, mem_awburst_o,
  input  logic            mem_rid_i, mem_rlast_i,
  input  logic [255:0]    mem_rdata_i,
  input  logic [1:0]      mem_rresp_i, mem_bresp_i,
  output logic [255:0]    mem_wdata_o,
  output logic [31:0]     mem_wstrb_o,
  output logic            mem_wlast_o,

  // Video. timing_o asks for a pixel clock: 0 for 25.175 MHz, 1 for 74.25 MHz.
  input  logic            pixel_clk_i,
  output logic            timing_o,
  output logic            visible_o, hsync_o, vsync_o,
  output logic [23:0]     rgb_o,
  output logic [2:0][9:0] tmds_o  // blue is channel 0, and bit 0 is sent first
);
  localparam bit Engine = 1'b0, Display = 1'b1;
  localparam logic [1:0] Okay = 2'b00, Incrementing = 2'b01;

  // Each has an element for each block.
  logic [1:0]  irq, awvalid, awready, wready, bvalid, arvalid, arready, rvalid;
  logic [1:0]  mem_arvalid, mem_rready;
  logic [31:0] rdata[2], mem_araddr[2];
  logic [7:0]  mem_arlen[2];

  logic  writing_q, reading_q, unused_busy;
  sync_t sync;

  assign {visible_o, hsync_o, vsync_o} = {sync.visible, sync.hsync, sync.vsync};

  always_ff @(posedge clk_i) irq_o <= irq != 0;

  // One read and one write at a time keeps the two blocks' responses in order.
  assign awvalid       = reg_awvalid_i && !writing_q ? 2'b1 << reg_awaddr_i[14] : '0;
  assign arvalid       = reg_arvalid_i && !reading_q ? 2'b1 << reg_araddr_i[14] : '0;
  assign reg_awready_o = awready != 0;
  assign reg_wready_o  = wready != 0;
  assign reg_bvalid_o  = bvalid != 0;
  assign reg_arready_o = arready != 0;
  assign reg_rvalid_o  = rvalid != 0;
  assign reg_rdata_o   = rdata[rvalid[Display]];
  assign reg_bresp_o   = Okay;
  assign reg_rresp_o   = Okay;

  always_ff @(posedge clk_i) begin
    writing_q <= rst_ni && (reg_awready_o || writing_q && !(reg_bvalid_o && reg_bready_i));
    reading_q <= rst_ni && (reg_arready_o || reading_q && !(reg_rvalid_o && reg_rready_i));
  end

  // The read address channel is the engine's, except for one burst whenever the display asks.
  assign mem_arvalid_o = mem_arvalid[mem_arid_o];
  assign mem_araddr_o  = mem_araddr[mem_arid_o];
  assign mem_arlen_o   = mem_arlen[mem_arid_o];
  assign mem_rready_o  = &mem_rready;
  assign mem_arsize_o  = 3'($clog2(LINE_BYTES));
  assign mem_awsize_o  = 3'($clog2(LINE_BYTES));
  assign mem_arburst_o = Incrementing;
  assign mem_awburst_o = Incrementing;

  always_ff @(posedge clk_i) begin
    if (!mem_arvalid_o || mem_arready_i) mem_arid_o <= mem_arid_o == Engine && mem_arvalid[Display];
    if (!rst_ni) mem_arid_o <= Engine;
  end

  engine #(
    .Lanes(Lanes), .BandPixels(BandPixels), .CacheBytes(CacheBytes), .ClockHz(ClockHz)
  ) engine (
    .*, .irq_o(irq[Engine]), .busy_o(unused_busy),
    .reg_awvalid_i(awvalid[Engine]), .reg_awready_o(awready[Engine]),
    .reg_awaddr_i(reg_awaddr_i[13:0]), .reg_wready_o(wready[Engine]),
    .reg_bvalid_o(bvalid[Engine]), .reg_arvalid_i(arvalid[Engine]),
    .reg_arready_o(arready[Engine]), .reg_araddr_i(reg_araddr_i[13:0]),
    .reg_rvalid_o(rvalid[Engine]), .reg_rdata_o(rdata[Engine]),
    .mem_arvalid_o(mem_arvalid[Engine]), .mem_arready_i(mem_arready_i && mem_arid_o == Engine),
    .mem_araddr_o(mem_araddr[Engine]), .mem_arlen_o(mem_arlen[Engine]),
    .mem_rvalid_i(mem_rvalid_i && mem_rid_i == Engine), .mem_rready_o(mem_rready[Engine])
  );

  display display (
    .*, .irq_o(irq[Display]), .sync_o(sync),
    .reg_awvalid_i(awvalid[Display]), .reg_awready_o(awready[Display]),
    .reg_awaddr_i(reg_awaddr_i[13:0]), .reg_wready_o(wready[Display]),
    .reg_bvalid_o(bvalid[Display]), .reg_arvalid_i(arvalid[Display]),
    .reg_arready_o(arready[Display]), .reg_araddr_i(reg_araddr_i[13:0]),
    .reg_rvalid_o(rvalid[Display]), .reg_rdata_o(rdata[Display]),
    .mem_arvalid_o(mem_arvalid[Display]), .mem_arready_i(mem_arready_i && mem_arid_o == Display),
    .mem_araddr_o(mem_araddr[Display]), .mem_arlen_o(mem_arlen[Display]),
    .mem_rvalid_i(mem_rvalid_i && mem_rid_i == Display), .mem_rready_o(mem_rready[Display])
  );
endmodule
