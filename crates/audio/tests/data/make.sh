#!/bin/sh
# Makes the compressed test files in this folder. It needs sox, oggenc and lame.
set -eu
cd "$(dirname "$0")"

# 4,410 frames at 44.1 kHz: 440 Hz on the left and 660 Hz on the right, at half of full scale.
sox -D -r 44100 -n -b 16 -c 2 short.wav synth 4410s sine 440 sine 660 vol 0.5
# 500,000 frames at 48 kHz, too long to be kept in memory: a chirp of 10,000 frames at each end and in the middle.
sox -D -r 48000 -n -b 16 -c 1 chirp.wav synth 10000s sine 200-900 vol 0.5
sox -D chirp.wav head.wav pad 0 230000s
sox -D chirp.wav middle.wav pad 0 240000s
sox -D head.wav middle.wav chirp.wav long.wav

for name in short long; do
    sox -D $name.wav --comment "" $name.flac
    oggenc --quiet --serial 1 $name.wav
done
lame --quiet -b 128 short.wav short.mp3
lame --quiet -V 9 --resample 48 long.wav long.mp3
oggenc --quiet --serial 1 -c LOOPSTART=3000 -c LOOPLENGTH=492000 -o tagged.ogg long.wav
sox -D short.wav --comment LOOPSTART=1000 --add-comment LOOPEND=3000 tagged.flac
rm ./*.wav
