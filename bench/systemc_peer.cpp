/* PHOLD and M/M/1 as a SystemC user would write them for speed: method processes and plain events, with no channels.
 * The arguments and the line of JSON are those of kernel-bench, and so are the random generator and the tick. */
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <deque>
#include <rouse/random.h>
#include <string>
#include <systemc>

using namespace sc_core;

namespace
{

long internal_count;
long external_count;

/* One unit of model time is a millisecond: 1e9 ticks at SystemC's default resolution. */
sc_time units(double amount)
{
    return sc_time::from_value(static_cast<std::uint64_t>(amount * 1e9 + 0.5));
}

struct phold_server : sc_module {
    SC_HAS_PROCESS(phold_server);

    phold_server *exits[4] = {};
    devs_random random;
    long tokens = 1;
    sc_event served;

    phold_server(const sc_module_name &name, long number) : sc_module(name), random(devs_random_from(number))
    {
        SC_METHOD(finish);
        sensitive << served;
        dont_initialize();
        serve();
    }

    void serve()
    {
        served.notify(units(devs_exponential(&random, 1)));
    }

    void finish()
    {
        internal_count++;
        phold_server *next = exits[devs_random_bits(&random) % 4];
        if (--tokens > 0)
            serve();
        next->take_token();
    }

    /* A direct call, which spares SystemC a delta cycle, and still counts as a transition. */
    void take_token()
    {
        external_count++;
        if (tokens++ == 0)
            serve();
    }
};

/* The whole queue is one module, so a customer costs two events and no messages. */
struct mm1_queue : sc_module {
    SC_HAS_PROCESS(mm1_queue);

    devs_random random = devs_random_from(1);
    long left;
    std::deque<sc_time> arrivals;
    double total_seconds = 0;
    sc_event arrival;
    sc_event departure;

    mm1_queue(const sc_module_name &name, long customers) : sc_module(name), left(customers)
    {
        SC_METHOD(arrive);
        sensitive << arrival;
        SC_METHOD(depart);
        sensitive << departure;
        dont_initialize();
    }

    void arrive()
    {
        external_count++;
        arrivals.push_back(sc_time_stamp());
        if (arrivals.size() == 1)
            departure.notify(units(devs_exponential(&random, 1)));
        if (--left > 0)
            arrival.notify(units(devs_exponential(&random, 1 / 0.9)));
    }

    void depart()
    {
        internal_count++;
        total_seconds += (sc_time_stamp() - arrivals.front()).to_seconds();
        arrivals.pop_front();
        if (!arrivals.empty())
            departure.notify(units(devs_exponential(&random, 1)));
    }
};

double cpu_seconds()
{
    return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

void measure(long atomics, const sc_time &duration)
{
    sc_start(SC_ZERO_TIME);
    double built = cpu_seconds();
    sc_start(duration, SC_EXIT_ON_STARVATION);
    std::printf("{\"atomics\": %ld, \"internal\": %ld, \"external\": %ld, \"build_s\": %.6f, \"run_s\": %.6f}\n",
                atomics, internal_count, external_count, built, cpu_seconds() - built);
}

/* The modules live until the process ends, because SystemC takes quadratic time to destroy them. */
void run_phold(long count, long events)
{
    static const std::int64_t primes[] = {7919, 104729, 1299709, 15485863};
    std::deque<phold_server *> servers;
    for (long i = 0; i < count; i++)
        servers.push_back(new phold_server(("server" + std::to_string(i)).c_str(), i));
    for (long i = 0; i < count; i++) {
        for (long exit = 0; exit < 4; exit++) {
            long neighbour = (i * primes[exit] + 12345 * (exit + 1)) % count;
            servers[i]->exits[exit] = servers[neighbour == i ? (i + 1) % count : neighbour];
        }
    }
    measure(count, units(static_cast<double>(events) / static_cast<double>(count)));
}

void run_mm1(long customers)
{
    mm1_queue queue("queue", customers);
    measure(1, sc_max_time() / 2);
}

} // namespace

int sc_main(int argc, char **argv)
{
    std::string workload = argc > 2 && std::atol(argv[2]) > 0 ? argv[1] : "";
    if (workload == "phold" && argc == 4) {
        run_phold(std::atol(argv[2]), std::atol(argv[3]));
    } else if (workload == "mm1" && argc == 3) {
        run_mm1(std::atol(argv[2]));
    } else {
        std::fputs("usage: systemc-peer phold ATOMICS EVENTS | mm1 CUSTOMERS\n", stderr);
        return 2;
    }
    return 0;
}
