parcel STRING NOT NULL, status STRING, scanned_at TIMESTAMP
