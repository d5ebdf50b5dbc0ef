// PoCL gets some kernels with barriers wrong unless it has this.
void prepare_pocl(long version)
{
    // Where they build for a known group size, versions 4 to 6 can give one place on the stack to
    // two private variables that both live across a barrier.
    if (version >= 7)
        set_default("POCL_WORK_GROUP_METHOD", "cbs");
    else if (version >= 4)
        set_default("POCL_WORK_GROUP_SPECIALIZATION", "0");
}
