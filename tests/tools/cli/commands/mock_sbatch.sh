#!/bin/sh
# Stands in for Slurm's sbatch with the default MaxArraySize, where a time limit
# is required. It runs the array as job 7, up to the first task that fails.
while [ $# -gt 0 ]; do
  case $1 in
    --wait) ;;
    --array=*) range=${1#*=} ;;
    --time=*) minutes=${1#*=} ;;
    --output=*) output=${1#*=} ;;
    --wrap) script=$2 && shift ;;
    *) echo "sbatch: unrecognized option $1" >&2 && exit 1 ;;
  esac
  shift
done
: "${minutes:?no time limit}"
if [ "${range#*-}" -ge 1001 ] || [ "${range#*-}" -lt "${range%-*}" ]; then
  echo "sbatch: invalid job array specification" >&2
  exit 1
fi
for task in $(seq "${range%-*}" "${range#*-}"); do
  log=$(echo "$output" | sed "s/%A/7/; s/%a/$task/")
  SLURM_ARRAY_TASK_ID=$task sh -c "$script" >"$log" 2>&1 || exit
done
