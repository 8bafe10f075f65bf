// A queue from one clock to another, with Gray-coded pointers and its head in a register.
// The two resets must overlap by three clocks of each side.
module crossing_fifo #(
  parameter type entry_t = logic,
  parameter int unsigned Depth = 16  // a power of two, from 4
) (
  input  logic   from_clk_i, from_rst_ni,
  input  logic   valid_i,
  output logic   ready_o,
  input  entry_t entry_i,

  input  logic   to_clk_i, to_rst_ni,
  output logic   valid_o,
  input  logic   ready_i,
  output entry_t entry_o
);
  localparam int unsigned Bits = $clog2(Depth);
  typedef logic [Bits:0] pointer_t;

  // In Gray code, pointers a whole queue apart differ in their top two bits.
  localparam pointer_t Lap = pointer_t'(3) << (Bits - 1);

  (* ram_style = "distributed" *) logic [$bits(entry_t)-1:0] entries[Depth];
  pointer_t write_q, write_gray_q, write_gray, write_next;
  pointer_t read_q, read_gray_q, read_gray;

  function automatic pointer_t gray(pointer_t count);
    return count ^ (count >> 1);
  endfunction

  bit_synchroniser #(.Width(Bits + 1)) writes (
    .clk_i(to_clk_i), .bits_i(write_gray_q), .bits_o(write_gray)
  );
  bit_synchroniser #(.Width(Bits + 1)) reads (
    .clk_i(from_clk_i), .bits_i(read_gray_q), .bits_o(read_gray)
  );

  assign write_next = valid_i && ready_o ? write_q + 1 : write_q;

  always_ff @(posedge from_clk_i) begin
    if (valid_i && ready_o) entries[write_q[Bits-1:0]] <= entry_i;
    write_q      <= write_next;
    write_gray_q <= gray(write_next);
    ready_o      <= gray(write_next) != (read_gray ^ Lap);
    if (!from_rst_ni) {write_q, write_gray_q, ready_o} <= '0;
  end

  always_ff @(posedge to_clk_i) begin
    if (!valid_o || ready_i) begin
      valid_o <= read_gray_q != write_gray;
      if (read_gray_q != write_gray) begin
        entry_o     <= entries[read_q[Bits-1:0]];
        read_q      <= read_q + 1;
        read_gray_q <= gray(read_q + 1);
      end
    end
    if (!to_rst_ni) {read_q, read_gray_q, valid_o} <= '0;
  end
endmodule
