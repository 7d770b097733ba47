#pragma once

// The kinds that the library's own models use. Yours are made in the same way, in your namespace.

#include "plenum/capacity/bundle.hpp"
#include "plenum/capacity/facility_kinds.hpp"
#include "plenum/units/quantities.hpp"

namespace plenum::kind {

// Compute

/// GPUs that are held, as a mean over time: 730 GPU-hours a month are one.
struct gpus_t : basic_kind<gpus_t, gpu_count, kind_domain::compute> {
  static constexpr const char* name = "GPUs";
};
inline constexpr gpus_t gpus;

/// Processor cores that are held, over all hosts.
struct cores_t : basic_kind<cores_t, core_count, kind_domain::compute> {
  static constexpr const char* name = "host cores";
};
inline constexpr cores_t cores;

/// The main memory that is held, over all hosts.
struct host_memory_t : basic_kind<host_memory_t, data_size, kind_domain::compute> {
  static constexpr const char* name = "host memory";
};
inline constexpr host_memory_t host_memory;

/// The memory of one GPU.
struct gpu_memory_t
    : basic_kind<gpu_memory_t, data_size, kind_domain::compute, kind_rule::at_least> {
  static constexpr const char* name = "GPU memory";
};
inline constexpr gpu_memory_t gpu_memory;

/// The GPUs that one job holds at once.
struct gang_size_t
    : basic_kind<gang_size_t, gpu_count, kind_domain::scheduler, kind_rule::at_least> {
  static constexpr const char* name = "gang size";
};
inline constexpr gang_size_t gang_size;

// Fabric

/// The GPUs that share one scale-up link, such as NVLink.
struct scale_up_size_t
    : basic_kind<scale_up_size_t, gpu_count, kind_domain::fabric, kind_rule::at_least> {
  static constexpr const char* name = "scale-up domain";
};
inline constexpr scale_up_size_t scale_up_size;

/// Traffic between nodes: the sum of what they send.
struct east_west_t : basic_kind<east_west_t, bandwidth, kind_domain::fabric> {
  static constexpr const char* name = "east-west bandwidth";
};
inline constexpr east_west_t east_west;

/// Traffic into or out of the cluster.
struct north_south_t : basic_kind<north_south_t, bandwidth, kind_domain::fabric> {
  static constexpr const char* name = "north-south bandwidth";
};
inline constexpr north_south_t north_south;

/// Places for NICs on the compute fabric. A NIC that is split over several planes takes one.
struct fabric_ports_t : basic_kind<fabric_ports_t, port_count, kind_domain::fabric> {
  static constexpr const char* name = "fabric ports";
};
inline constexpr fabric_ports_t fabric_ports;

// Storage

/// Usable, after replication or erasure coding.
struct storage_capacity_t : basic_kind<storage_capacity_t, data_size, kind_domain::storage> {
  static constexpr const char* name = "storage capacity";
};
inline constexpr storage_capacity_t storage_capacity;

/// What all clients read from shared storage, after their caches.
struct storage_read_t : basic_kind<storage_read_t, bandwidth, kind_domain::storage> {
  static constexpr const char* name = "storage read throughput";
};
inline constexpr storage_read_t storage_read;

/// What all clients write to shared storage, before protection adds to it.
struct storage_write_t : basic_kind<storage_write_t, bandwidth, kind_domain::storage> {
  static constexpr const char* name = "storage write throughput";
};
inline constexpr storage_write_t storage_write;

/// Requests for data, whatever their size.
struct storage_iops_t : basic_kind<storage_iops_t, io_rate, kind_domain::storage> {
  static constexpr const char* name = "storage IOPS";
};
inline constexpr storage_iops_t storage_iops;

/// Opens, creates, stats and the like.
struct metadata_rate_t : basic_kind<metadata_rate_t, io_rate, kind_domain::storage> {
  static constexpr const char* name = "metadata operations";
};
inline constexpr metadata_rate_t metadata_rate;

}  // namespace plenum::kind
