// An AXI4-Lite slave for a block of 32-bit registers. Serves one transfer at a time.
// A write is one clock of write_o. For a read, address_o holds still and data_i is taken
// ReadClocks clocks after it appears; read_o is high throughout.
module register_port import card_pkg::*; #(
  parameter int unsigned ReadClocks = 0
) (
  input  logic        clk_i,
  input  logic        rst_ni,

  input  logic        reg_awvalid_i,
  output logic        reg_awready_o,
  input  register_t   reg_awaddr_i,
  input  logic        reg_wvalid_i,
  output logic        reg_wready_o,
  input  logic [31:0] reg_wdata_i,
  output logic        reg_bvalid_o,
  input  logic        reg_bready_i,
  input  logic        reg_arvalid_i,
  output logic        reg_arready_o,
  input  register_t   reg_araddr_i,
  output logic        reg_rvalid_o,
  input  logic        reg_rready_i,
  output logic [31:0] reg_rdata_o,

  output register_t   address_o,
  output logic        write_o,
  output logic [31:0] data_o,
  output logic        read_o,
  input  logic [31:0] data_i
);
  logic busy_q;
  logic [ReadClocks:0] reading_q;

  assign reg_awready_o = write_o;
  assign reg_wready_o  = write_o;
  assign reg_arready_o = reading_q[0];
  assign read_o        = reading_q != '0;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      busy_q       <= 1'b0;
      write_o      <= 1'b0;
      reading_q    <= '0;
      reg_bvalid_o <= 1'b0;
      reg_rvalid_o <= 1'b0;
    end else if (busy_q) begin
      if ((reg_bvalid_o && reg_bready_i) || (reg_rvalid_o && reg_rready_i)) busy_q <= 1'b0;
      reg_bvalid_o <= write_o || (reg_bvalid_o && !reg_bready_i);
      reg_rvalid_o <= reading_q[ReadClocks] || (reg_rvalid_o && !reg_rready_i);
      if (reading_q[ReadClocks]) reg_rdata_o <= data_i;
      write_o   <= 1'b0;
      reading_q <= reading_q << 1;
    end else if (reg_awvalid_i && reg_wvalid_i) begin
      busy_q    <= 1'b1;
      write_o   <= 1'b1;
      address_o <= reg_awaddr_i;
      data_o    <= reg_wdata_i;
    end else if (reg_arvalid_i) begin
      busy_q    <= 1'b1;
      reading_q <= 1;
      address_o <= reg_araddr_i;
    end
  end
endmodule
