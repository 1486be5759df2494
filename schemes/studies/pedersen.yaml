format: 1
title: Pedersen commitments on twisted Edwards curves
description: >-
  What does a commitment cost in time, set-up time and memory, by curve, number of bases and table layout? An
  affine entry holds two coordinates and adds in 8 multiplications; an extended one holds three and adds in 7.
source: >-
  Franck, Großschädl, "Efficient Implementation of Pedersen Commitments Using Twisted Edwards Curves"
  (MSPN 2017)
notes:
  - >-
    Field multiplications explain only part of the paper's times. Each database is therefore calibrated on
    the paper's figures for 2 bases, and those for 10 and 25 are predicted.
  - The paper times no commitment on the 159-bit curve, whose calibration is interpolated.
  - A host database has the kernel's one table layout, so with --host both layouts show the same figures.
scheme: pedersen
function: commit
tables:
  - title: Committing, with affine tables
    name: commit-affine
    best: none
    columns: {database: [fg17-te127-affine, fg17-te159-affine, fg17-te191-affine, fg17-te223-affine, fg17-te255-affine]}
    rows:
      - {label: 2 bases, set: {n: 1}, calibration: true, published: [71158, ~, 152229, 204995, 253231]}
      - {label: 10 bases, set: {n: 9}, published: [307827, ~, 676167, 928502, 1117830]}
      - {label: 25 bases, set: {n: 24}, published: [758717, ~, 1651434, 2284449, 2797713]}
  - title: Setting up affine tables
    name: setup-affine
    best: none
    show: (n + 1) * GROUP1_table_setup
    columns: {database: [fg17-te127-affine, fg17-te159-affine, fg17-te191-affine, fg17-te223-affine, fg17-te255-affine]}
    rows:
      - {label: 2 bases, set: {n: 1}, calibration: true, published: [3892328, ~, 10658120, 14830488, 21045653]}
      - {label: 10 bases, set: {n: 9}, published: [19696098, ~, 50817550, 74457348, 104493723]}
      - {label: 25 bases, set: {n: 24}, published: [49074094, ~, 127289535, 186253419, 260234216]}
  - title: Bytes of affine tables
    name: memory-affine
    show: (n + 1) * GROUP1_table_bytes
    columns: {database: [fg17-te127-affine, fg17-te159-affine, fg17-te191-affine, fg17-te223-affine, fg17-te255-affine]}
    rows:
      - {label: 2 bases, set: {n: 1}, published: [8192, ~, 18432, 25088, 32768]}
      - {label: 10 bases, set: {n: 9}, published: [40960, ~, 92160, 125440, 163840]}
      - {label: 25 bases, set: {n: 24}, published: [102400, ~, 230400, 313600, 409600]}
  - title: Committing, with extended affine tables
    name: commit-extended
    best: none
    columns: {database: [fg17-te127-extended, fg17-te159-extended, fg17-te191-extended, fg17-te223-extended, fg17-te255-extended]}
    rows:
      - {label: 2 bases, set: {n: 1}, calibration: true, published: [71912, ~, 150958, 204109, 235712]}
      - {label: 10 bases, set: {n: 9}, published: [311964, ~, 670083, 923140, 1099020]}
      - {label: 25 bases, set: {n: 24}, published: [774411, ~, 1651590, 2257933, 2633260]}
  - title: Setting up extended affine tables
    name: setup-extended
    best: none
    show: (n + 1) * GROUP1_table_setup
    columns: {database: [fg17-te127-extended, fg17-te159-extended, fg17-te191-extended, fg17-te223-extended, fg17-te255-extended]}
    rows:
      - {label: 2 bases, set: {n: 1}, calibration: true, published: [3949639, ~, 10222641, 14974472, 21170345]}
      - {label: 10 bases, set: {n: 9}, published: [19833071, ~, 51258665, 74953927, 107634723]}
      - {label: 25 bases, set: {n: 24}, published: [49852794, ~, 128884006, 188669593, 263449068]}
  - title: Bytes of extended affine tables
    name: memory-extended
    show: (n + 1) * GROUP1_table_bytes
    columns: {database: [fg17-te127-extended, fg17-te159-extended, fg17-te191-extended, fg17-te223-extended, fg17-te255-extended]}
    rows:
      - {label: 2 bases, set: {n: 1}, published: [12288, ~, 27648, 37632, 49152]}
      - {label: 10 bases, set: {n: 9}, published: [61440, ~, 138240, 188160, 245760]}
      - {label: 25 bases, set: {n: 24}, published: [153600, ~, 345600, 470400, 614400]}
plots:
  - title: Committing, with affine tables
    over: n=1..24
    x_label: committed scalars
    unit: Mclk
    lines: {database: fg17-*-affine}
findings:
  - claim: Verifying costs what committing does, and one comparison
    database: fg17-*-affine
    check: commit <= verify and verify < 1.01 * commit
  - claim: The 127-bit curve commits over three times as fast as the 255-bit one
    database: fg17-te127-affine
    where: {largest: {database: fg17-te255-affine}}
    over: n=1,9,24
    check: 3 * cost < largest
  - claim: Extended tables take half as much memory again, and save under a tenth of the time
    database: fg17-te255-extended
    host: {fg17-te255-extended: fg17-te255-extended, fg17-te255-affine: fg17-te255-affine}
    where:
      affine: {database: fg17-te255-affine}
      affine_bytes: {database: fg17-te255-affine, show: GROUP1_table_bytes}
    over: n=1,9,24
    check: GROUP1_table_bytes == 1.5 * affine_bytes and cost > 0.9 * affine
    note: The kernel has one layout, so this rests on the paper's figures even with --host.
