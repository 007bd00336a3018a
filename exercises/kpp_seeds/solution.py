from reference.seeding import kpp_seeds
