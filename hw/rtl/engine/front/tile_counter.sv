// Counts through the cells along one axis of the window. The first starts part-way into its tile,
// and the last is cut short: a tile is a clipped sprite.
module tile_counter import engine_pkg::*; (
  input  logic         clk_i,
  input  map_axis_t    axis_i,

  input  logic         load_i,
  input  position_t    first_i,
  input  position_t    last_i,  // from first_i
  input  cell_number_t cell_i,
  input  logic [7:0]   pixel_i,
  input  logic         step_i,

  output tile_axis_t   area_o,
  output cell_number_t cell_o,
  output logic         last_o
);
  position_t position_q, left_q;
  logic [7:0] start_q, tile_left_q;
  logic [15:0] last_cell_q;

  assign last_o = left_q <= position_t'(tile_left_q);
  assign area_o = '{position: position_q, last: last_o ? left_q[7:0] : tile_left_q, start: start_q};

  always_ff @(posedge clk_i) begin
    if (load_i) begin
      position_q  <= first_i;
      left_q      <= last_i;
      start_q     <= pixel_i;
      tile_left_q <= axis_i.tile_last - pixel_i;
      cell_o      <= cell_i;
      last_cell_q <= axis_i.cells - 1'b1;
    end else if (step_i) begin
      position_q  <= position_q + position_t'(tile_left_q) + 1'b1;
      left_q      <= left_q + ~position_t'(tile_left_q);
      start_q     <= '0;
      tile_left_q <= axis_i.tile_last;
      cell_o      <= axis_i.wrap && cell_o[15:0] == last_cell_q ? '0 : cell_o + 1'b1;
    end
  end
endmodule
