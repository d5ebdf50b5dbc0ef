// Loops on all cores, in a library.
#include "session.hpp"

namespace bcl
{

Team::Team() : context_(context())
{
    context_.run.is_in_team = true;
}

Team::Member::Member(const Team &team) : entry_(new Entry(team.context_)) {}

Team::Member::~Member()
{
    delete entry_;
}

void Team::keep_failure()
{
    bcl::keep_failure(context_, std::current_exception());
    __atomic_store_n(&has_failed_, true, __ATOMIC_RELAXED);
}

void Team::finish()
{
    context_.run.is_in_team = false;
    throw_kept_failure();
}

} // namespace bcl
