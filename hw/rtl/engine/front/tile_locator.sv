// Finds the cell, and the pixel in its tile, at which one axis of a map starts.
// Divides by the tile size a bit a clock, and takes the quotient modulo the map's size as it
// appears. Busy for 20 clocks after start_i, or 36 for a position beyond 65535 either way.
// The results hold until the next one's last clock.
module tile_locator import engine_pkg::*; (
  input  logic               clk_i,
  input  logic               flush_i,
  input  map_axis_t          axis_i,

  input  logic               start_i,
  input  logic signed [31:0] scroll_i,
  input  relative_t          distance_i,

  output logic               busy_o,
  output cell_number_t       cell_o,
  output logic [7:0]         pixel_o
);
  typedef enum logic [1:0] {Fold, Divide, Reduce, Unfold} step_e;

  step_e step_q;
  logic negative_q, reducing_q;
  logic [31:0] bits_q;  // the dividend leaves at the top as the quotient enters at the bottom
  logic [4:0] bits_left_q;
  logic [7:0] pixel_q;
  logic [15:0] wrapped_q;

  always_ff @(posedge clk_i) begin
    if (start_i) begin
      busy_o               <= 1'b1;
      step_q               <= Fold;
      {negative_q, bits_q} <= 33'(scroll_i) + 33'(distance_i);
      {pixel_q, wrapped_q, reducing_q} <= '0;
    end else if (busy_o) begin
      if (reducing_q) begin
        automatic logic [16:0] less = {wrapped_q, bits_q[0]} - 17'(axis_i.cells);
        wrapped_q <= less[16] ? {wrapped_q[14:0], bits_q[0]} : less[15:0];
      end
      reducing_q <= step_q == Divide;

      unique case (step_q)
        // Rounding down, p / n is the complement of ~p / n, and remainders count from the far end.
        Fold: begin
          automatic logic [31:0] folded = bits_q ^ {32{negative_q}};
          bits_q      <= folded[31:16] == '0 ? folded << 16 : folded;
          bits_left_q <= folded[31:16] == '0 ? 5'd15 : 5'd31;
          step_q      <= Divide;
        end
        Divide: begin
          automatic logic [8:0] less = {pixel_q, bits_q[31]} + ~9'(axis_i.tile_last);
          pixel_q     <= less[8] ? {pixel_q[6:0], bits_q[31]} : less[7:0];
          bits_q      <= {bits_q[30:0], !less[8]};
          bits_left_q <= bits_left_q - 1'b1;
          if (bits_left_q == '0) step_q <= Reduce;
        end
        Reduce: step_q <= Unfold;
        Unfold: begin
          // A cell far outside the map only has to stay outside for the width of the target.
          automatic cell_number_t near = bits_q[31:16] == '0 ? 18'(bits_q[15:0]) : 18'h10000;
          busy_o  <= 1'b0;
          pixel_o <= negative_q ? axis_i.tile_last - pixel_q : pixel_q;
          if (axis_i.wrap) cell_o <= {2'b0, negative_q ? axis_i.cells + ~wrapped_q : wrapped_q};
          else cell_o <= near ^ {18{negative_q}};
        end
      endcase
    end
    if (flush_i) busy_o <= 1'b0;
  end
endmodule
