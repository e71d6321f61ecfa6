// An algorithm, prepared for one case. It owns its tables and threads, and serves one caller at a time.
#pragma once

#include <iosfwd>
#include <optional>

#include "algos/base/counts.hpp"
#include "algos/base/uncopyable.hpp"

namespace ecbench {

class Engine : Uncopyable {
public:
    Engine();
    virtual ~Engine();

    /// No call will come for a while: helper threads sleep until the next one.
    virtual void rest();
    /// Workers may cut a batch that was set up at any multiple of this, at no cost. 0 if they must not cut
    /// it.
    virtual std::size_t grain() const;
    /// Of a call with that many problems, as far as it is known.
    virtual Work work(std::size_t count) const;
    /// Of the multiples of the generator that it made at set-up.
    virtual std::size_t table_bytes() const;
    /// For an algorithm that may fall back on a slower method: the share of operations so far that did.
    virtual std::optional<double> rescue_rate() const;
};

/// The one call that `run`, `compute`, `verify` and `leak` share. A Batch is a view of problems and of room
/// for their results, with size() and subspan().
template <class View>
class BatchEngine : public Engine {
public:
    using Batch = View;

    BatchEngine();
    ~BatchEngine() override;

    /// Why, with its options, it cannot take this batch of one problem. Empty if it can.
    virtual std::string why_inapplicable(Batch problem);
    /// Does what depends only on public parameters, such as moduli. It precedes each compute(), untimed.
    virtual void set_up(Batch batch);
    /// Writes every result, fully reduced. Ours allocate nothing here.
    virtual void compute(Batch batch) = 0;
    /// Follows each compute(), and is not timed. A peer that gives only x finds y here, and returns true.
    virtual bool complete(Batch batch);
};

}  // namespace ecbench
