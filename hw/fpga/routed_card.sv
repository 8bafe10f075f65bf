// The card between pin savers: the top that `make synth` routes. It is not for a board.
module routed_card #(
  parameter int unsigned Lanes      = 16,
  parameter int unsigned BandPixels = 32768,
  parameter int unsigned CacheBytes = 32768
) (
  input  logic clk_i,
  input  logic pixel_clk_i,
  input  logic pin_i,
  output logic pin_o,
  output logic pixel_pin_o
);
  struct packed {
    logic rst_n;
    logic [12:0] vram_mib;
    logic reg_awvalid, reg_wvalid, reg_bready, reg_arvalid, reg_rready;
    logic [14:0] reg_awaddr, reg_araddr;
    logic [31:0] reg_wdata;
    logic arready, awready, wready, bvalid, rvalid, rid, rlast;
    logic [1:0] rresp, bresp;
    logic [255:0] rdata;
  } in;

  struct packed {
    logic irq, timing;
    logic reg_awready, reg_wready, reg_bvalid, reg_arready, reg_rvalid;
    logic [1:0] reg_bresp, reg_rresp;
    logic [31:0] reg_rdata;
    logic arvalid, arid, rready, awvalid, bready;
    logic [31:0] araddr, awaddr;
    logic [7:0] arlen, awlen;
    logic [2:0] arsize, awsize;
    logic [1:0] arburst, awburst;
    logic wvalid, wlast;
    logic [31:0] wstrb;
    logic [255:0] wdata;
  } out;

  struct packed {
    logic visible, hsync, vsync;
    logic [23:0] rgb;
    logic [29:0] tmds;
  } video;

  logic [1:0] unused_inputs;

  pin_saver #(.Inputs($bits(in)), .Outputs($bits(out))) u_buses (
    .clk_i, .pin_i, .pin_o, .inputs_o(in), .outputs_i(out)
  );

  pin_saver #(.Outputs($bits(video))) u_video (
    .clk_i(pixel_clk_i), .pin_i, .pin_o(pixel_pin_o), .inputs_o(unused_inputs), .outputs_i(video)
  );

  card #(.Lanes(Lanes), .BandPixels(BandPixels), .CacheBytes(CacheBytes)) u_card (
    .clk_i, .rst_ni(in.rst_n), .vram_mib_i(in.vram_mib), .irq_o(out.irq),

    .reg_awvalid_i(in.reg_awvalid), .reg_awready_o(out.reg_awready), .reg_awaddr_i(in.reg_awaddr),
    .reg_wvalid_i(in.reg_wvalid), .reg_wready_o(out.reg_wready), .reg_wdata_i(in.reg_wdata),
    .reg_bvalid_o(out.reg_bvalid), .reg_bready_i(in.reg_bready), .reg_bresp_o(out.reg_bresp),
    .reg_arvalid_i(in.reg_arvalid), .reg_arready_o(out.reg_arready), .reg_araddr_i(in.reg_araddr),
    .reg_rvalid_o(out.reg_rvalid), .reg_rready_i(in.reg_rready), .reg_rdata_o(out.reg_rdata),
    .reg_rresp_o(out.reg_rresp),

    .mem_arvalid_o(out.arvalid), .mem_arready_i(in.arready), .mem_arid_o(out.arid),
    .mem_araddr_o(out.araddr), .mem_arlen_o(out.arlen), .mem_arsize_o(out.arsize),
    .mem_arburst_o(out.arburst),
    .mem_rvalid_i(in.rvalid), .mem_rready_o(out.rready), .mem_rid_i(in.rid),
    .mem_rdata_i(in.rdata), .mem_rresp_i(in.rresp), .mem_rlast_i(in.rlast),
    .mem_awvalid_o(out.awvalid), .mem_awready_i(in.awready), .mem_awaddr_o(out.awaddr),
    .mem_awlen_o(out.awlen), .mem_awsize_o(out.awsize), .mem_awburst_o(out.awburst),
    .mem_wvalid_o(out.wvalid), .mem_wready_i(in.wready), .mem_wdata_o(out.wdata),
    .mem_wstrb_o(out.wstrb), .mem_wlast_o(out.wlast),
    .mem_bvalid_i(in.bvalid), .mem_bready_o(out.bready), .mem_bresp_i(in.bresp),

    .pixel_clk_i, .timing_o(out.timing), .visible_o(video.visible), .hsync_o(video.hsync),
    .vsync_o(video.vsync), .rgb_o(video.rgb), .tmds_o(video.tmds)
  );
endmodule
