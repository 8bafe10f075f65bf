// Counts out a standard 60 Hz raster, and says where the centred picture lies in it.
// A line begins with its sync pulse. Line 0 is the first visible one.
module video_timing import display_pkg::*; (
  input  logic       clk_i, rst_ni,
  input  mode_t      mode_i,  // taken two lines into vertical blanking

  output logic       timing_o,
  output logic [2:0] repeats_o,
  output logic [9:0] line_o,
  output logic       scanning_o,  // low for the first three lines of vertical blanking

  output sync_t      sync_o,
  output logic       picture_o  // stays low if the display is off or the picture does not fit
);
  typedef struct packed {logic [10:0] sync, back, visible, front;} axis_t;
  typedef struct packed {axis_t x, y;} raster_t;
  typedef logic [13:0] length_t;

  // CTA-861 formats 1 and 4. The first has negative sync pulses.
  localparam raster_t Vga = '{x: '{96, 48, 640, 16}, y: '{2, 33, 480, 10}};
  localparam raster_t Hd = '{x: '{40, 220, 1280, 110}, y: '{5, 20, 720, 5}};

  localparam logic [10:0] ModeLine = 2;

  mode_t       mode_q;
  raster_t     raster;
  length_t     width_q, height_q;
  logic [10:0] x_q, y_q, left_q, right_q, top_q, bottom_q;
  logic [10:0] first_x, vsync_y;
  logic        hd, fits_q, line_ends_q;

  // Too small to deserve a multiplier.
  function automatic length_t repeated(length_t length, logic [2:0] times);
    return (times[0] ? length : '0) + (times[1] ? length << 1 : '0) + (times[2] ? length << 2 : '0);
  endfunction

  function automatic logic [10:0] total(axis_t axis);
    return axis.sync + axis.back + axis.visible + axis.front;
  endfunction

  function automatic logic in_range(logic [10:0] position, first, stop);
    return position >= first && position < stop;
  endfunction

  assign hd        = mode_q.timing == card_pkg::TIMING_1280X720;
  assign raster    = hd ? Hd : Vga;
  assign first_x   = raster.x.sync + raster.x.back;
  assign vsync_y   = raster.y.visible + raster.y.front;
  assign timing_o  = mode_q.timing;
  assign repeats_o = mode_q.repeats;
  assign line_o    = y_q[9:0];

  // These settle a few clocks after the mode, long before the picture.
  always_ff @(posedge clk_i) begin
    width_q  <= repeated(length_t'({mode_q.columns, 3'd0}), mode_q.repeats);
    height_q <= repeated(length_t'(mode_q.height), mode_q.repeats);
    fits_q   <= width_q <= length_t'(raster.x.visible) && height_q <= length_t'(raster.y.visible);
    left_q   <= first_x + ((raster.x.visible - 11'(width_q)) >> 1);
    right_q  <= left_q + 11'(width_q);
    top_q    <= (raster.y.visible - 11'(height_q)) >> 1;
    bottom_q <= top_q + 11'(height_q);
  end

  always_ff @(posedge clk_i) begin
    line_ends_q <= x_q == total(raster.x) - 2;
    x_q         <= line_ends_q ? '0 : x_q + 1;
    if (line_ends_q) begin
      y_q <= y_q == total(raster.y) - 1 ? '0 : y_q + 1;
      if (y_q == raster.y.visible + ModeLine - 1) begin
        mode_q <= mode_i;
        y_q    <= ModeLine + (mode_i.timing == card_pkg::TIMING_1280X720 ? Hd.y.visible
                                                                         : Vga.y.visible);
      end
    end

    scanning_o     <= !in_range(y_q, raster.y.visible, raster.y.visible + ModeLine + 1);
    sync_o.hsync   <= (x_q < raster.x.sync) == hd;
    sync_o.vsync   <= in_range(y_q, vsync_y, vsync_y + raster.y.sync) == hd;
    sync_o.visible <= in_range(x_q, first_x, first_x + raster.x.visible) && y_q < raster.y.visible;
    picture_o      <= mode_q.enable && fits_q && y_q < raster.y.visible &&
                      in_range(x_q, left_q, right_q) && in_range(y_q, top_q, bottom_q);

    if (!rst_ni) begin
      mode_q      <= '0;
      x_q         <= '0;
      y_q         <= Vga.y.visible + ModeLine;
      line_ends_q <= 1'b0;
    end
  end
endmodule
