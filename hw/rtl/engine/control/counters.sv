// Counts a job's clocks, stalls and misses, and at each mark adds the latest to that pass's share.
// The same pass is never marked twice within 4 clocks.
module counters import card_pkg::*, engine_pkg::*; (
  input  logic             clk_i,
  input  logic             clear_i,
  input  logic             counting_i,
  input  logic             stall_i,
  input  logic             miss_i,
  input  logic             mark_i,
  input  pass_number_t     mark_pass_i,

  // Clocks, stalls and misses. Between jobs, share_o follows read_pass_i by 3 clocks.
  output logic [2:0][31:0] totals_o,
  input  logic             read_i,
  input  pass_number_t     read_pass_i,
  output logic [2:0][31:0] share_o
);
  (* ram_style = "block", no_rw_check *) logic [95:0] shares[2**$bits(pass_number_t)];

  logic was_counting_q, closing, fresh_q, busy_q;
  logic [3:0] adding_q;
  logic [1:0] band_marks_q;  // one for each band begun, up to two
  logic [2:0][31:0] marked_q, latest_q, reading_q, addend_q, read_q, sum_q;
  logic [1:0] first_q;
  pass_number_t [3:0] pass_q;

  // What follows the last pass is the last write-out.
  assign closing = was_counting_q && !counting_i;

  always_ff @(posedge clk_i) begin
    if (adding_q[3]) shares[pass_q[3]] <= sum_q;
    if (busy_q) begin
      for (int n = 0; n < 3; n++) sum_q[n] <= addend_q[n] + (first_q[1] ? '0 : share_o[n]);
      share_o     <= read_q;
      read_q      <= shares[pass_q[0]];
      addend_q    <= reading_q;
      reading_q   <= latest_q;
      first_q     <= {first_q[0], fresh_q};
      pass_q[3:1] <= pass_q[2:0];
    end

    busy_q   <= read_i || adding_q[1:0] != '0;
    adding_q <= {adding_q[2:0], 1'b0};
    if ((counting_i && mark_i) || closing) begin
      automatic logic band = closing || mark_pass_i == BandPass;
      for (int n = 0; n < 3; n++) latest_q[n] <= totals_o[n] - marked_q[n];
      marked_q    <= totals_o;
      busy_q      <= 1'b1;
      adding_q[0] <= 1'b1;
      pass_q[0]   <= band ? BandPass : mark_pass_i;
      fresh_q     <= band ? !band_marks_q[0] : !band_marks_q[1];
      if (band) band_marks_q <= {band_marks_q[0], 1'b1};
    end else if (read_i) begin
      pass_q[0] <= read_pass_i;
    end

    was_counting_q <= counting_i;
    if (counting_i) begin
      totals_o[0] <= totals_o[0] + 1'b1;
      if (stall_i) totals_o[1] <= totals_o[1] + 1'b1;
      if (miss_i) totals_o[2] <= totals_o[2] + 1'b1;
    end
    if (clear_i) {totals_o, marked_q, band_marks_q} <= '0;
  end
endmodule
