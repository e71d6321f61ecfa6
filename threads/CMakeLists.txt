add_library(ecbench_threads STATIC
    channel.cpp
    cores.cpp
    kary_column.cpp
    kary_split.cpp
    parallel.cpp
    pipeline.cpp
    pipelined.cpp
    split.cpp
    team.cpp
    trace.cpp
    workers.cpp
)
target_link_libraries(ecbench_threads PUBLIC ecbench_algos)
