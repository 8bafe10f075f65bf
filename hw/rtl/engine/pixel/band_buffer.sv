// The band of the target being drawn. Pixel n lives in lane n modulo Lanes, and each lane has its
// own RAM and row, so a span at any alignment is one read and one write.
// old_o follows a span by 4 clocks, and new_i must follow it by 7.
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

  typedef struct packed {
    lanes_t wrapped;  // the lanes that are in the next row
    row_t   next_row;
    row_t   row;
  } place_t;

  logic [5:0] valid_q;
  place_t read_place_q, write_place;
  lanes_t covered_q, covered, write_q;
  logic [Lanes-1:0][31:0] read_row_q, write_row_q;
  colour_t [Lanes-1:0] read_q;

  function automatic logic [31:0] row_of(place_t place, logic [LaneBits-1:0] lane);
    return place.wrapped[lane] ? 32'(place.next_row) : 32'(place.row);
  endfunction

  delay #(place_t, BlendClocks) u_place (.clk_i, .value_i(read_place_q), .value_o(write_place));
  delay #(lanes_t, BlendClocks) u_covered (.clk_i, .value_i(covered_q), .value_o(covered));

  always_ff @(posedge clk_i) begin
    write_q <= covered;
    if (valid_q[5]) begin
      for (int lane = 0; lane < Lanes; lane++) write_row_q[lane] <= row_of(write_place, LaneBits'(lane));
    end
    if (valid_q[2]) old_o <= read_q;
    if (valid_q[0]) begin
      for (int lane = 0; lane < Lanes; lane++) read_row_q[lane] <= row_of(read_place_q, LaneBits'(lane));
    end

    valid_q   <= {valid_q[4:0], valid_i};
    covered_q <= '0;
    if (valid_i) begin
      automatic lanes_t from_zero = ~(~lanes_t'(1) << last_i);
      automatic logic [2*Lanes-1:0] shifted = {lanes_t'(0), from_zero} << address_i[LaneBits-1:0];
      covered_q <= shifted[Lanes+:Lanes] | shifted[0+:Lanes];
      read_place_q <= '{
        wrapped: ~(~lanes_t'(0) << address_i[LaneBits-1:0]),
        next_row: row_t'(address_i >> LaneBits) + 1'b1,
        row: row_t'(address_i >> LaneBits)
      };
    end
  end

  for (genvar lane = 0; lane < Lanes; lane++) begin : g_lane
    (* ram_style = "block", no_rw_check *) logic [31:0] pixels[Rows];

    always_ff @(posedge clk_i) begin
      if (valid_q[1]) read_q[lane] <= pixels[row_t'(read_row_q[lane])];
      if (write_q[lane]) pixels[row_t'(write_row_q[lane])] <= new_i[lane];
    end
  end
endmodule
