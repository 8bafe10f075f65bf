// Scan-out's read address channel keeps the handshake rule whatever its registers hold, even when
// a frame is abandoned.
module scan_fetch_proof import display_pkg::*; (
  input logic       clk_i, start_i, stop_i, popped_i, mem_arready_i,
  input logic [7:0] columns_i,
  input logic [9:0] height_i,
  input planes_t    planes_i
);
  logic        rst_ni, mem_arvalid_o;
  logic [31:0] mem_araddr_o;
  logic [7:0]  mem_arlen_o;

  power_on power_on (.clk_i, .rst_no(rst_ni));
  scan_fetch fetch (.*, .busy_o());

  handshake_rule #(.Width(40)) ar_rule (
    .clk_i, .rst_ni, .valid_i(mem_arvalid_o), .ready_i(mem_arready_i),
    .payload_i({mem_araddr_o, mem_arlen_o})
  );

  always_comb begin
    // Scan-out starts no frame of no width.
    assume (columns_i != 0);
    if (rst_ni && mem_arvalid_o)
      assert (mem_araddr_o[4:0] == 0 && 9'(mem_araddr_o[7:5]) + mem_arlen_o < 8);
  end
endmodule
