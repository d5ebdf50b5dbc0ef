double step_towards(double step, double from, double to)
{
    return from > to ? -std::fabs(step) : std::fabs(step);
}
