// The AXI4-Lite slave of both blocks holds each response until it is taken, answers only what it
// has accepted, and answers promptly. The master is free within the handshake rules.
module register_port_proof import card_pkg::*; #(
  parameter int unsigned ReadClocks = 4
) (
  input logic        clk_i,
  input logic        reg_awvalid_i, reg_wvalid_i, reg_bready_i, reg_arvalid_i, reg_rready_i,
  input register_t   reg_awaddr_i, reg_araddr_i,
  input logic [31:0] reg_wdata_i, data_i
);
  logic        rst_ni, reg_awready_o, reg_wready_o, reg_bvalid_o, reg_arready_o, reg_rvalid_o;
  logic [31:0] reg_rdata_o;
  logic        writing_q, reading_q;
  logic [3:0]  silence_q;

  power_on power_on (.clk_i, .rst_no(rst_ni));
  register_port #(.ReadClocks(ReadClocks)) port (
    .*, .address_o(), .write_o(), .data_o(), .read_o()
  );

  handshake_rule #(.Width(14), .Assumed(1'b1)) aw_rule (
    .clk_i, .rst_ni, .valid_i(reg_awvalid_i), .ready_i(reg_awready_o), .payload_i(reg_awaddr_i)
  );
  handshake_rule #(.Width(32), .Assumed(1'b1)) w_rule (
    .clk_i, .rst_ni, .valid_i(reg_wvalid_i), .ready_i(reg_wready_o), .payload_i(reg_wdata_i)
  );
  handshake_rule #(.Width(14), .Assumed(1'b1)) ar_rule (
    .clk_i, .rst_ni, .valid_i(reg_arvalid_i), .ready_i(reg_arready_o), .payload_i(reg_araddr_i)
  );
  handshake_rule b_rule (
    .clk_i, .rst_ni, .valid_i(reg_bvalid_o), .ready_i(reg_bready_i), .payload_i(1'b0)
  );
  handshake_rule #(.Width(32)) r_rule (
    .clk_i, .rst_ni, .valid_i(reg_rvalid_o), .ready_i(reg_rready_i), .payload_i(reg_rdata_o)
  );

  always_ff @(posedge clk_i) begin
    if (reg_bvalid_o && reg_bready_i) writing_q <= 1'b0;
    if (reg_awvalid_i && reg_awready_o) writing_q <= 1'b1;
    if (reg_rvalid_o && reg_rready_i) reading_q <= 1'b0;
    if (reg_arvalid_i && reg_arready_o) reading_q <= 1'b1;
    silence_q <= (reg_arvalid_i || reading_q || writing_q || reg_awvalid_i && reg_wvalid_i) &&
                 !reg_bvalid_o && !reg_rvalid_o ? silence_q + 1 : '0;
    if (!rst_ni) {writing_q, reading_q, silence_q} <= '0;
  end

  always_comb if (rst_ni) begin
    assert (reg_awready_o == reg_wready_o);
    if (reg_awready_o) assert (reg_awvalid_i && reg_wvalid_i && !writing_q);
    if (reg_arready_o) assert (reg_arvalid_i && !reading_q);
    if (reg_bvalid_o) assert (writing_q);
    if (reg_rvalid_o) assert (reading_q);
    assert (silence_q <= ReadClocks + 2);
  end
endmodule
