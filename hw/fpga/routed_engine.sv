// The engine alone between pin savers, for `make synth TOP=engine`.
module routed_engine #(
  parameter int unsigned Lanes      = 16,
  parameter int unsigned BandPixels = 32768,
  parameter int unsigned CacheBytes = 32768
) (
  input  logic clk_i,
  input  logic pin_i,
  output logic pin_o
);
  logic rst_ni, irq_o, busy_o;
  logic [12:0] vram_mib_i;
  logic reg_awvalid_i, reg_wvalid_i, reg_bready_i, reg_arvalid_i, reg_rready_i;
  logic reg_awready_o, reg_wready_o, reg_bvalid_o, reg_arready_o, reg_rvalid_o;
  logic [13:0] reg_awaddr_i, reg_araddr_i;
  logic [31:0] reg_wdata_i, reg_rdata_o, mem_araddr_o, mem_awaddr_o, mem_wstrb_o;
  logic mem_arready_i, mem_rvalid_i, mem_rlast_i, mem_awready_i, mem_wready_i, mem_bvalid_i;
  logic mem_arvalid_o, mem_rready_o, mem_awvalid_o, mem_wvalid_o, mem_wlast_o, mem_bready_o;
  logic [1:0] mem_rresp_i, mem_bresp_i;
  logic [7:0] mem_arlen_o, mem_awlen_o;
  logic [255:0] mem_rdata_i, mem_wdata_o;

  pin_saver #(.Inputs(345), .Outputs(413)) u_buses (
    .clk_i, .pin_i, .pin_o,
    .inputs_o({
      rst_ni, vram_mib_i, reg_awvalid_i, reg_wvalid_i, reg_bready_i, reg_arvalid_i, reg_rready_i,
      reg_awaddr_i, reg_araddr_i, reg_wdata_i, mem_arready_i, mem_rvalid_i, mem_rlast_i,
      mem_awready_i, mem_wready_i, mem_bvalid_i, mem_rresp_i, mem_bresp_i, mem_rdata_i
    }),
    .outputs_i({
      irq_o, busy_o, reg_awready_o, reg_wready_o, reg_bvalid_o, reg_arready_o, reg_rvalid_o,
      reg_rdata_o, mem_arvalid_o, mem_rready_o, mem_awvalid_o, mem_bready_o, mem_araddr_o,
      mem_arlen_o, mem_awaddr_o, mem_awlen_o, mem_wvalid_o, mem_wlast_o, mem_wstrb_o, mem_wdata_o
    })
  );

  engine #(.Lanes(Lanes), .BandPixels(BandPixels), .CacheBytes(CacheBytes)) u_engine (.*);
endmodule
