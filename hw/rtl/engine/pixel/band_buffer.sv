// The band of the target being drawn. Pixel n lives in lane n modulo Lanes, and each lane has its
// own RAM and row, so a span at any alignment is one read and one write.
// old_o follows a span by 3 clocks, and new_i must follow it by 6.
module band_buffer import engine_pkg::*; #(
  parameter int unsigned Lanes = 16,
  parameter int unsigned Pixels = 32768
) (
  input  logic                clk_i,

  input  logic                valid_i,
  input  band_address_t       address_i,
  input  logic [3:0]          last_i,

  output colour_t [Lanes-1:0] old_o,
  input  colour_t [Lanes-1:0] new_i
);
  localparam int unsigned Rows = Pixels / Lanes;
  localparam int unsigned LaneBits = $clog2(Lanes);
  typedef logic [$clog2(Rows)-1:0] row_t;
  typedef logic [Lanes-1:0] lanes_t;

  logic [4:0] valid_q;
  band_address_t write_address;
  lanes_t from_zero_q, covered_q, covered, write_q;
  logic [LaneBits-1:0] first_lane_q;
  logic [Lanes-1:0][31:0] read_row_q, write_row_q;
  colour_t [Lanes-1:0] read_q;

  // The lanes before the span's first are in the next row. Pixels drops out, but leaves every lane
  // something to add, so that the simulator can do them all at once.
  function automatic int unsigned row_of(int unsigned address, int unsigned lane);
    return ((address + Pixels + Lanes - 1 - lane) / Lanes) % Rows;
  endfunction

  delay #(band_address_t, BlendClocks) u_address (
    .clk_i, .value_i(address_i), .value_o(write_address)
  );
  delay #(lanes_t, BlendClocks - 2) u_covered (.clk_i, .value_i(covered_q), .value_o(covered));

  always_ff @(posedge clk_i) begin
    if (valid_q[4]) begin
      for (int lane = 0; lane < Lanes; lane++) begin
        write_row_q[lane] <= row_of(32'(write_address), lane);
      end
    end
    if (valid_q[1]) old_o <= read_q;
    if (valid_i) begin
      for (int lane = 0; lane < Lanes; lane++) read_row_q[lane] <= row_of(32'(address_i), lane);
    end
    valid_q <= {valid_q[3:0], valid_i};
  end

  always_ff @(posedge clk_i) begin
    write_q      <= covered;
    covered_q    <= lanes_t'({2{from_zero_q}} << first_lane_q >> Lanes);
    from_zero_q  <= valid_i ? ~(~lanes_t'(1) << last_i) : '0;
    first_lane_q <= address_i[LaneBits-1:0];
  end

  for (genvar lane = 0; lane < Lanes; lane++) begin : g_lane
    (* ram_style = "block", no_rw_check *) logic [31:0] pixels[Rows];

    always_ff @(posedge clk_i) if (valid_q[0]) read_q[lane] <= pixels[row_t'(read_row_q[lane])];
    always_ff @(posedge clk_i) if (write_q[lane]) pixels[row_t'(write_row_q[lane])] <= new_i[lane];
  end
endmodule
