// A graded run. The program is called once for each round, and blockcl gives it its parameters and
// the elements of its arrays. server/tools/grade/harness.c is the other end.
#include "data.hpp"
#include "launcher.hpp"

#include <cstdlib>
#include <cstring>
#include <list>
#include <set>

namespace bcl
{

static std::set<std::string> supplied;

bool supply_input(const char *name, const Shape &declared, Table &table)
{
    if (!is_graded)
        return false;
    std::string question(name, std::strlen(name) + 1);
    std::string answer;
    question.append(reinterpret_cast<const char *>(declared.sizes), sizeof declared.sizes);
    if (!ask("get-array", question, answer)) {
        send_findings();
        std::_Exit(EXIT_SUCCESS);
    }
    if (answer.empty())
        return false;
    std::vector<long long> sizes(size_t(declared.rank));
    std::memcpy(sizes.data(), answer.data(), sizes.size() * sizeof sizes[0]);
    table = owning_table(sizes, answer.substr(sizeof declared.sizes));
    table.counts_elements = table.is_padded = true;
    table.source = "lesson.json";
    supplied.insert(name);
    return true;
}

void send_result(ArrayBase &array)
{
    if (supplied.erase(array.name()) == 0)
        return;
    std::string text(array.name(), std::strlen(array.name()) + 1);
    if (array.length() > 0)
        text.append(element_at(array, 0), size_t(array.length()) * array.layout().size);
    send_event("result", text);
    send_writer(array);
}

int run_harness(const std::function<int(int, char **)> &run_once, int argc, char **argv)
{
    // The runtime keeps pointers to the flags of every round.
    static std::list<std::string> rounds;
    while (ask("get-round", "", rounds.emplace_back())) {
        std::string &flags = rounds.back();
        std::vector<char *> arguments(argv, argv + argc);
        for (size_t at = 0; at < flags.size(); at += std::strlen(&flags[at]) + 1)
            arguments.push_back(&flags[at]);
        restart_launch_count();
        if (int status = run_once(int(arguments.size()), arguments.data()))
            return status;
        send_findings();
    }
    return EXIT_SUCCESS;
}

} // namespace bcl
