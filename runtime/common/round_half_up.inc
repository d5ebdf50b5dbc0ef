double round_half_up(double value)
{
    double below = std::floor(value);
    return std::copysign(value - below >= 0.5 ? below + 1 : below, value);
}
