      program total
      include 'mpif.h'
      integer rank, sum, error
      call MPI_Init(error)
      call MPI_Comm_rank(MPI_COMM_WORLD, rank, error)
      call MPI_Allreduce(rank, sum, 1, MPI_INTEGER, MPI_SUM,
     &                   MPI_COMM_WORLD, error)
      if (rank .eq. 0) print '(a, i0)', 'mpif.h ', sum
      call MPI_Finalize(error)
      end
